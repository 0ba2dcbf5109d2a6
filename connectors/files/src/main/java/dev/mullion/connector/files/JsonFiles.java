package dev.mullion.connector.files;

import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.engine.source.Piece;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.InputFile;
import dev.mullion.formats.json.JsonRules;
import dev.mullion.formats.json.JsonTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's JSON files. */
record JsonFiles(JsonTable table) implements FileFormat {
    private static final int USUAL_BYTES_PER_FIELD = 20;

    /** Files that are named as JSON. */
    static JsonFiles of(List<DataFile> files, FormatOptions options, @Nullable StructType schema) {
        return new JsonFiles(
                schema == null
                        ? JsonTable.inferred(inputs(files), options)
                        : JsonTable.declared(schema, JsonRules.DECLARED, options));
    }

    /** Files of which only the path is known. */
    static JsonFiles detected(List<DataFile> files, Settings settings) {
        return new JsonFiles(JsonTable.detected(inputs(files), settings));
    }

    @Override
    public StructType schema() {
        return table.schema();
    }

    @Override
    public List<String> notices() {
        return table.notices();
    }

    @Override
    public double bytesPerRow() {
        return USUAL_BYTES_PER_FIELD * Math.max(1, schema().fields().size());
    }

    @Override
    public List<Piece> pieces(DataFile file, List<Integer> fields, List<ValueRange> ranges) {
        return table.pieces(file.input(), fields).stream()
                .<Piece>map(piece -> piece::open)
                .toList();
    }

    private static List<InputFile> inputs(List<DataFile> files) {
        return files.stream().map(DataFile::input).toList();
    }
}
