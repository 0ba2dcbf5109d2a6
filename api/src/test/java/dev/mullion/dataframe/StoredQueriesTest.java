package dev.mullion.dataframe;

import static dev.mullion.functions.col;
import static dev.mullion.functions.expr;
import static dev.mullion.functions.window;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.DataFrame;
import dev.mullion.DataStreamWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Resumes the folders of queries that earlier builds left in the middle of a trigger. They stand for what users have on
 * their disks, so they are never written again: a change that fails this test needs a migration.
 */
class StoredQueriesTest extends Streams {
    /** A checkpoint names the files that were read, so their path is the same on every machine. */
    private static final String STORED = "src/test/resources/queries/";

    /** Its folder is from a failure in the sink, in trigger 3. */
    private static DataStreamWriter windows(DataFrame numbers) {
        return numbers.withWatermark("timestamp", "1 second")
                .groupBy(window(col("timestamp"), "3 seconds", "2 seconds"), expr("value % 2"))
                .sum("value")
                .writeStream()
                .outputMode("update");
    }

    @ParameterizedTest
    @ValueSource(ints = 1)
    void windowsGoOn(int version) throws IOException {
        copy(version, "windows");
        DataFrame numbers = session.readStream()
                .format("rate-micro-batch")
                .option("rowsPerBatch", 4)
                .load();
        List<String> whole = untilTrigger(7, windows(numbers));
        assertThat(untilTrigger(7, windows(numbers).option("checkpointLocation", path("checkpoint"))))
                .hasSize(4)
                .isEqualTo(whole.subList(3, 7));
    }

    /** The file {@code 1} is in the checkpoint, and {@code 2} only in the intent and the output. */
    @ParameterizedTest
    @ValueSource(ints = 1)
    void filesAreWrittenOnce(int version) throws IOException {
        copy(version, "files");
        drain(session.readStream()
                .text(STORED + version + "/in")
                .dropDuplicates()
                .writeStream()
                .format("text")
                .option("path", path("out"))
                .option("checkpointLocation", path("checkpoint")));
        assertThat(sorted(session.read().text(path("out")))).isEqualTo("[a] [b] [c] [d]");
    }

    private static List<String> untilTrigger(long end, DataStreamWriter writer) {
        List<String> triggers = new ArrayList<>();
        writer.foreachBatch((rows, id) -> {
            if (id == end) {
                throw new IOException("enough");
            }
            triggers.add(id + ": " + sorted(rows));
        });
        assertThatThrownBy(writer.start()::awaitTermination).hasMessageContaining("enough");
        return triggers;
    }

    private void copy(int version, String name) throws IOException {
        Path stored = Path.of(STORED + version, name);
        try (Stream<Path> files = Files.walk(stored)) {
            for (Path file : files.skip(1).toList()) {
                Files.copy(file, folder.resolve(stored.relativize(file)));
            }
        }
    }
}
