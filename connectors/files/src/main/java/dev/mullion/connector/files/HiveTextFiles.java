package dev.mullion.connector.files;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.connector.files.hivetext.HiveTextLayout;
import dev.mullion.connector.files.hivetext.HiveTextPiece;
import dev.mullion.engine.source.Piece;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table's files of Hive's delimited text. */
record HiveTextFiles(StructType schema, HiveTextLayout layout) implements FileFormat {
    private static final int USUAL_BYTES_PER_FIELD = 8;

    static HiveTextFiles of(Map<String, String> options, @Nullable StructType declared, Settings settings) {
        if (declared == null) {
            throw Condition.UNABLE_TO_INFER_SCHEMA.error("A table of Hive text needs a list of columns.");
        }
        return new HiveTextFiles(declared, HiveTextLayout.of(options, declared, settings));
    }

    @Override
    public double bytesPerRow() {
        return USUAL_BYTES_PER_FIELD * schema.fields().size();
    }

    @Override
    public List<Piece> pieces(DataFile file, List<Integer> fields, List<ValueRange> ranges) {
        return HiveTextPiece.of(file.input(), layout, schema, fields);
    }
}
