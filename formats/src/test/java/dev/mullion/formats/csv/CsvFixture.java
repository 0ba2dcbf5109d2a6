package dev.mullion.formats.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.formats.InputFile;
import dev.mullion.formats.LocalFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** A CSV file on disk and the table over it. */
record CsvFixture(InputFile file, CsvTable table) {
    static final Settings UTC = Settings.DEFAULTS.with(Settings.TIME_ZONE, "UTC");

    static InputFile write(Path folder, String text) {
        return write(folder.resolve("t.csv"), text.getBytes(UTF_8));
    }

    static InputFile write(Path path, byte[] bytes) {
        try {
            return LocalFile.of(Files.write(path, bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Options are given as name, value, name, value. With no types the columns come from the file. */
    static CsvFixture of(InputFile file, List<? extends DataType> types, String... options) {
        Map<String, String> values = new HashMap<>();
        for (int i = 0; i < options.length; i += 2) {
            values.put(options[i].toLowerCase(Locale.ROOT), options[i + 1]);
        }
        StructType schema = new StructType(IntStream.range(0, types.size())
                .mapToObj(i -> new Field(Character.toString('a' + i), types.get(i), true))
                .toList());
        return new CsvFixture(
                file, CsvTable.open(List.of(file), CsvOptions.of(values, UTC), types.isEmpty() ? null : schema));
    }

    static CsvFixture detecting(InputFile file) {
        return new CsvFixture(file, CsvTable.open(List.of(file), CsvOptions.detecting(UTC), null));
    }

    String columns() {
        return table.schema().simpleName();
    }

    String text() {
        return rows(1 << 20, 4096).toString();
    }

    List<List<Object>> rows(long pieceSize, int batchSize) {
        return rows(IntStream.range(0, table.schema().fields().size()).boxed().toList(), pieceSize, batchSize);
    }

    List<List<Object>> rows(List<Integer> wanted, long pieceSize, int batchSize) {
        List<Batch> batches = new ArrayList<>();
        for (CsvPiece piece : table.pieces(file, wanted, pieceSize)) {
            try (BatchReader reader = piece.open(batchSize)) {
                for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                    assertThat(batch.size()).isBetween(1, batchSize);
                    batches.add(batch);
                }
            }
        }
        // Values are taken only now, to show that a reader leaves its earlier batches alone.
        List<DataType> types = table.schema().types();
        List<List<Object>> rows = new ArrayList<>();
        for (Batch batch : batches) {
            for (int row = 0; row < batch.size(); row++) {
                List<Object> values = new ArrayList<>();
                for (int i = 0; i < wanted.size(); i++) {
                    values.add(Values.get(batch.column(i), row, types.get(wanted.get(i))));
                }
                rows.add(values);
            }
        }
        return rows;
    }
}
