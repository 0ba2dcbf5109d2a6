package dev.mullion.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.Session;
import dev.mullion.TextRows;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** An endless job over a folder, stopped and started again. */
@Timeout(120)
class WatchedFolderTest {
    @TempDir
    Path folder;

    @Test
    void eachFileIsReadOnceAndAStopCommitsAllThatWasRead() throws Exception {
        Path in = Files.createDirectory(folder.resolve("in"));
        Events.write(folder, false);
        Random random = new Random(1);
        long written = 0;
        long read = 0;
        for (int round = 0; round < 8; round++) {
            // Later files sort first, so names cannot stand in for the position.
            Files.write(
                    in.resolve((9 - round) + ".csv"),
                    LongStream.range(written, written + 1000)
                            .mapToObj(String::valueOf)
                            .toList());
            written += 1000;
            read += runUntil(round == 7 ? written - read : 1 + random.nextLong(written - read), in);
            try (Session session = Session.builder().create()) {
                assertThat(TextRows.joined(session.execute(
                                "SELECT count(*), count(DISTINCT id) FROM parquet.`%s`".formatted(out()))))
                        .containsExactly(read + "|" + read);
            }
        }
        assertThat(read).isEqualTo(written);
    }

    private Path out() {
        return folder.resolve("out");
    }

    /** Tells the job to stop once it has read so many rows, and says how many it did read. */
    private long runUntil(long rows, Path in) {
        Thread caller = Thread.currentThread();
        AtomicLong seen = new AtomicLong();
        Runnable count = () -> {
            if (seen.incrementAndGet() == rows) {
                caller.interrupt();
                LockSupport.parkNanos(20_000_000);
            }
        };
        Map<String, String> settings = Map.of(
                "execution.checkpointing.dir",
                folder.resolve("checkpoints").toUri().toString(),
                "execution.checkpointing.interval",
                "1 h");
        try (Events events = new Events(folder, settings, count)) {
            events.session.execute("""
                    CREATE TABLE watched (id BIGINT) WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'csv',
                      'source.monitor-interval' = '10 ms')""".formatted(in));
            events.session.execute(
                    "CREATE TABLE copy (id BIGINT) WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'parquet')"
                            .formatted(out()));
            assertThatThrownBy(() -> events.session.execute("INSERT INTO copy SELECT id FROM watched WHERE passes(id)"))
                    .hasMessageContaining("OPERATION_CANCELED");
            Thread.interrupted();
        }
        return seen.get();
    }
}
