package dev.mullion.connector.files;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.engine.source.Piece;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.lines.TextPiece;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's files in the format {@code text}, with a row for each line. */
record TextFiles(StructType schema, FormatOptions options) implements FileFormat {
    private static final int USUAL_LINE_LENGTH = 80;

    static TextFiles of(FormatOptions options, @Nullable StructType declared) {
        if (declared != null && !declared.types().equals(List.of(ScalarType.STRING))) {
            throw Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE.error(
                    "A text file has one column, and its type is STRING.");
        }
        String name = declared == null ? "value" : declared.names().getFirst();
        return new TextFiles(new StructType(List.of(new Field(name, ScalarType.STRING, true))), options);
    }

    @Override
    public double bytesPerRow() {
        return USUAL_LINE_LENGTH;
    }

    @Override
    public List<Piece> pieces(DataFile file, List<Integer> fields, List<ValueRange> ranges) {
        return TextPiece.of(file.input(), options, !fields.isEmpty()).stream()
                .<Piece>map(piece -> piece::open)
                .toList();
    }
}
