package dev.mullion.formats.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.formats.InputFile;
import dev.mullion.formats.LocalFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonSplittingTest {
    @TempDir
    Path folder;

    @Test
    void rowsDoNotDependOnWhereAFileIsCut() throws IOException {
        Random random = new Random(2);
        String[] breaks = {"\n", "\r\n", "\r", "\n\n", " \r\n\r\n"};
        StringBuilder text = new StringBuilder("\uFEFF");
        for (int id = 0; id < 30; id++) {
            text.append(id == 0 ? "" : breaks[random.nextInt(breaks.length)]).append("{\"id\":" + id + "}");
        }
        InputFile file = write(text.toString());
        for (int size = 2; size < 60; size++) {
            assertThat(ids(file, size, 7)).as("pieces of %d", size).isEqualTo(upTo(30));
        }
    }

    @Test
    void anArrayLargerThanTheWindowIsReadElementByElement() throws IOException {
        InputFile file = write(IntStream.range(0, 20_000)
                .mapToObj(id -> "{\n  \"note\": \"]}\\\" ,\",\n  \"id\": " + id + "\n}")
                .collect(Collectors.joining(", ", "[\n", "]")));
        assertThat(ids(file, 1000, 4096)).isEqualTo(upTo(20_000));
    }

    @Test
    void aLineWithMoreRowsThanABatchGivesSeveralBatches() throws IOException {
        assertThat(ids(write("{\"id\":0}\n[{\"id\":1},{\"id\":2},{\"id\":3},{\"id\":4}]"), 1000, 2))
                .isEqualTo(upTo(5));
    }

    private InputFile write(String text) throws IOException {
        return LocalFile.of(Files.writeString(folder.resolve("t.json"), text));
    }

    private static List<Long> upTo(int count) {
        return IntStream.range(0, count).mapToObj(id -> (long) id).toList();
    }

    private static List<Long> ids(InputFile file, long pieceSize, int batchSize) {
        JsonTable table = JsonTable.detected(List.of(file), Settings.DEFAULTS);
        List<Long> ids = new ArrayList<>();
        for (JsonPiece piece : table.pieces(file, List.of(table.schema().names().indexOf("id")), pieceSize)) {
            try (BatchReader reader = piece.open(batchSize)) {
                for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                    assertThat(batch.size()).isBetween(1, batchSize);
                    Arrays.stream(((LongVector) batch.column(0).flatten()).values(), 0, batch.size())
                            .forEach(ids::add);
                }
            }
        }
        return ids;
    }
}
