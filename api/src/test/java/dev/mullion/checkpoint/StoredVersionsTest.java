package dev.mullion.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.error.MullionException;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Resumes checkpoints that earlier builds wrote. They stand for what users have on their disks, so they are never
 * written again: a change that fails this test needs a migration. {@code -Dfixture=FOLDER} writes one of a new version.
 */
@Timeout(120)
public class StoredVersionsTest {
    /** A meaning names its table's path, so the rows come from a generator. They are a function of their number. */
    public static final String EVENTS = """
            CREATE TABLE numbers (id BIGINT, k AS concat('key', id * 7 % 11), ts AS TO_TIMESTAMP_LTZ(id * 130 - id % 5 * 100, 3),
              WATERMARK FOR ts AS ts - INTERVAL '1' SECOND)
            WITH ('connector' = 'datagen', 'rows-per-second' = '1000000', 'fields.id.kind' = 'sequence',
              'fields.id.start' = '10', 'fields.id.end' = '599')""";

    public static final List<String> QUERIES = List.of(
            "SELECT k, window_end, count(*), sum(id), avg(id), min(k), stddev(id), count(DISTINCT id % 3)"
                    + " FROM TABLE(HOP(TABLE n, DESCRIPTOR(ts), INTERVAL '5' SECOND, INTERVAL '10' SECOND))"
                    + " GROUP BY k, window_start, window_end",
            "SELECT k, SESSION_END(ts, INTERVAL '1.5' SECOND), collect_list(id) FROM n"
                    + " GROUP BY k, SESSION(ts, INTERVAL '1.5' SECOND)",
            "SELECT id, sum(id) OVER (PARTITION BY k ORDER BY ts ROWS BETWEEN 3 PRECEDING AND CURRENT ROW) FROM n",
            "SELECT a.id AS x, b.id AS y FROM n a JOIN n b ON a.k = b.k"
                    + " AND b.ts BETWEEN a.ts AND a.ts + INTERVAL '2' SECOND",
            "SELECT a.id AS x, b.id AS y FROM n a JOIN n b ON a.id = b.id + 100");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = 1)
    void resumesVersion(int version) throws IOException, URISyntaxException {
        String fresh = System.getProperty("fixture");
        if (fresh != null) {
            writeFixture(Path.of(fresh));
            return;
        }
        Path fixture = Path.of(getClass().getResource("/checkpoints/" + version).toURI());
        for (int query = 0; query < QUERIES.size(); query++) {
            List<String> whole = run(query, folder.resolve("whole" + query), Map.of(), () -> {});
            Path stored = fixture.resolve(String.valueOf(query));
            Path copy =
                    Files.createDirectories(folder.resolve("resumed" + query).resolve("checkpoints"));
            for (Path file : Events.files(stored.resolve("checkpoints"))) {
                Files.copy(file, copy.resolve(file.getFileName()));
            }
            List<String> before = Files.readAllLines(stored.resolve("written.txt"));
            List<String> after = run(query, copy.getParent(), Events.checkpointsIn(copy.getParent()), () -> {});
            assertThat(before).isNotEmpty();
            assertThat(after).isNotEmpty();
            assertThat(Stream.concat(before.stream(), after.stream())).containsExactlyInAnyOrderElementsOf(whole);
        }
    }

    private void writeFixture(Path fixture) throws IOException {
        Thread caller = Thread.currentThread();
        for (int query = 0; query < QUERIES.size(); query++) {
            Path stored = fixture.resolve(String.valueOf(query));
            AtomicInteger left = new AtomicInteger(400);
            List<String> written = run(query, folder.resolve("fixture" + query), Events.checkpointsIn(stored), () -> {
                LockSupport.parkNanos(300_000);
                if (left.decrementAndGet() == 0) {
                    caller.interrupt();
                }
            });
            Files.write(stored.resolve("written.txt"), written);
            Files.delete(stored.resolve("checkpoints").resolve("lock"));
        }
    }

    /** Gives the lines that this run has written. */
    private static List<String> run(int query, Path place, Map<String, String> settings, Runnable each)
            throws IOException {
        Events.write(place, false);
        try (Events events = new Events(place, settings, each)) {
            events.session.execute(EVENTS);
            events.session.execute("CREATE TEMP VIEW n AS SELECT * FROM numbers WHERE passes(id)");
            try {
                events.insert(QUERIES.get(query));
            } catch (MullionException stopped) {
                if (!Thread.interrupted()) {
                    throw stopped;
                }
            }
            return events.output();
        }
    }
}
