package dev.mullion.connector.files;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.engine.source.Piece;
import dev.mullion.formats.parquet.ParquetFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's Parquet files. Unless the columns are declared, they are those of the first file. */
final class ParquetFiles implements FileFormat {
    private final @Nullable DataFile firstFile;
    private final @Nullable ParquetFile first;
    private final StructType schema;

    ParquetFiles(String path, List<DataFile> files, @Nullable StructType declared) {
        firstFile = files.isEmpty() ? null : files.getFirst();
        first = firstFile == null ? null : ParquetFile.open(firstFile.input());
        if (declared != null) {
            schema = new StructType(declared.fields().stream()
                    .map(field -> new Field(field.name(), field.type(), true))
                    .toList());
        } else if (first != null) {
            schema = first.schema();
        } else {
            throw new Condition("UNABLE_TO_INFER_SCHEMA", "42KD9")
                    .error("The columns are unknown, because %s holds no file.", path)
                    .hint("Declare the columns.");
        }
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public double bytesPerRow() {
        return firstFile == null || first == null ? 1 : (double) firstFile.size() / Math.max(1, first.rowCount());
    }

    @Override
    public List<Piece> pieces(DataFile file, List<Integer> fields, List<ValueRange> ranges) {
        ParquetFile opened = first != null && file.equals(firstFile) ? first : ParquetFile.open(file.input());
        return opened.pieces(schema, fields, ranges).stream()
                .<Piece>map(piece -> piece::open)
                .toList();
    }
}
