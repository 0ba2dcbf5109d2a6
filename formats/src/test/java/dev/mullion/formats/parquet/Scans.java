package dev.mullion.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.formats.LocalFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/** Reads files as lists of rows, boxed as {@link Values} does except that binary values are hexadecimal text. */
final class Scans {
    static final int BATCH_SIZE = 4096;

    private Scans() {}

    static ParquetFile open(Path path) {
        return ParquetFile.open(LocalFile.of(path));
    }

    static List<Integer> allFields(StructType table) {
        return IntStream.range(0, table.fields().size()).boxed().toList();
    }

    static List<List<Object>> rows(Path path) {
        return rows(path, open(path).schema(), BATCH_SIZE);
    }

    static List<List<Object>> rows(Path path, StructType table, int batchSize) {
        return rows(open(path).pieces(table, allFields(table), List.of()), table, batchSize);
    }

    static List<List<Object>> rows(List<ParquetPiece> pieces, StructType wanted, int batchSize) {
        List<List<Object>> rows = new ArrayList<>();
        for (Batch batch : batches(pieces, batchSize)) {
            assertThat(batch.size()).isBetween(1, batchSize);
            for (int row = 0; row < batch.size(); row++) {
                List<Object> values = new ArrayList<>();
                for (int i = 0; i < batch.width(); i++) {
                    values.add(comparable(Values.get(
                            batch.column(i), row, wanted.fields().get(i).type())));
                }
                rows.add(values);
            }
        }
        return rows;
    }

    /** All batches are read before any is looked at, which shows up arrays that the reader reuses. */
    static List<Batch> batches(List<ParquetPiece> pieces, int batchSize) {
        List<Batch> batches = new ArrayList<>();
        for (ParquetPiece piece : pieces) {
            try (BatchReader reader = piece.open(batchSize)) {
                for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                    batches.add(batch);
                }
            }
        }
        return batches;
    }

    /** The values of a file's only column, as the given type. */
    static List<Object> column(Path path, DataType type) {
        return rows(path, table(open(path).schema().names().getFirst(), type), BATCH_SIZE).stream()
                .map(List::getFirst)
                .toList();
    }

    static StructType table(String name, DataType type) {
        return new StructType(List.of(new Field(name, type, true)));
    }

    /** Names the first row that differs, where comparing the lists would print them whole. */
    static void assertSameRows(List<List<Object>> actual, List<List<Object>> expected) {
        assertThat(actual.size()).as("rows").isEqualTo(expected.size());
        for (int row = 0; row < actual.size(); row++) {
            if (!actual.get(row).equals(expected.get(row))) {
                assertThat(actual.get(row)).as("row %d", row).isEqualTo(expected.get(row));
            }
        }
    }

    private static Object comparable(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(Scans::comparable).toList();
        }
        return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value;
    }
}
