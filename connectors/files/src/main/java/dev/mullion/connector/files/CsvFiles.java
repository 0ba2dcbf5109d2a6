package dev.mullion.connector.files;

import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.type.StructType;
import dev.mullion.engine.source.Piece;
import dev.mullion.formats.csv.CsvOptions;
import dev.mullion.formats.csv.CsvTable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table's CSV files. */
final class CsvFiles implements FileFormat {
    private static final int USUAL_BYTES_PER_FIELD = 8;

    private final CsvTable table;

    CsvFiles(List<DataFile> files, CsvOptions options, @Nullable StructType schema) {
        table = CsvTable.open(files.stream().map(DataFile::input).toList(), options, schema);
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
    public Map<String, String> inferredOptions() {
        return table.findings();
    }

    @Override
    public double bytesPerRow() {
        return USUAL_BYTES_PER_FIELD * schema().fields().size();
    }

    @Override
    public List<Piece> pieces(DataFile file, List<Integer> fields, List<ValueRange> ranges) {
        return table.pieces(file.input(), fields).stream()
                .<Piece>map(piece -> piece::open)
                .toList();
    }
}
