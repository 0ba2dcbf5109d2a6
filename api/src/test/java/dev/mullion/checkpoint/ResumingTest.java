package dev.mullion.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.error.MullionException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A job that fails or is stopped again and again writes what an undisturbed one writes. */
@Timeout(120)
class ResumingTest {
    static final String TUMBLE =
            "SELECT k, window_start, count(*), sum(id) FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '5' SECOND))"
                    + " GROUP BY k, window_start, window_end";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id, k FROM t",
                "SELECT id FROM t LIMIT 3000",
                TUMBLE,
                "SELECT k, window_end, count(DISTINCT id % 7), max(id) FROM TABLE(HOP(TABLE t, DESCRIPTOR(ts),"
                        + " INTERVAL '2' SECOND, INTERVAL '6' SECOND)) GROUP BY k, window_start, window_end",
                "SELECT k, window_end, sum(id) FROM TABLE(CUMULATE(TABLE t, DESCRIPTOR(ts), INTERVAL '2' SECOND,"
                        + " INTERVAL '8' SECOND)) GROUP BY k, window_start, window_end",
                "SELECT k, SESSION_START(ts, INTERVAL '1' SECOND), count(*) FROM t"
                        + " GROUP BY k, SESSION(ts, INTERVAL '1' SECOND)",
                "SELECT id, sum(id) OVER (PARTITION BY k ORDER BY ts ROWS BETWEEN 3 PRECEDING AND CURRENT ROW) FROM t",
                "SELECT id, count(*) OVER (PARTITION BY k ORDER BY ts RANGE BETWEEN INTERVAL '3' SECOND PRECEDING"
                        + " AND CURRENT ROW) FROM t",
                "SELECT id FROM t ORDER BY ts",
                "SELECT * FROM (SELECT id, window_end, row_number() OVER (PARTITION BY window_start, window_end"
                        + " ORDER BY id DESC) AS n FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '5' SECOND)))"
                        + " WHERE n <= 2",
                "SELECT t.id, names.name FROM t JOIN (SELECT concat('key', id) AS k, id * 2 AS name FROM range(10)) names"
                        + " USING (k)",
                "SELECT id FROM t UNION ALL SELECT -id FROM range(500)"
            })
    void withLateEvents(String query) throws IOException {
        compare(query, true);
    }

    /** Which rows are late depends on how two sources take turns, so here none is. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT a.id AS x, b.id AS y FROM t a JOIN t b ON a.id = b.id + 100",
                "SELECT a.id AS x, b.id AS y FROM t a LEFT JOIN t b ON a.k = b.k AND a.id <> b.id"
                        + " AND b.ts BETWEEN a.ts AND a.ts + INTERVAL '1' SECOND",
                "SELECT k, TUMBLE_END(ts, INTERVAL '3' SECOND), count(*) FROM (SELECT * FROM t UNION ALL"
                        + " SELECT * FROM t WHERE id < 900) GROUP BY k, TUMBLE(ts, INTERVAL '3' SECOND)"
            })
    void withTwoSources(String query) throws IOException {
        compare(query, false);
    }

    private void compare(String query, boolean someAreLate) throws IOException {
        Path calm = folder.resolve("calm");
        Path rough = folder.resolve("rough");
        Events.write(calm, someAreLate);
        Events.write(rough, someAreLate);
        List<String> expected;
        try (Events events = new Events(calm, Map.of(), () -> {})) {
            events.insert(query);
            expected = events.output();
        }
        assertThat(expected).hasSizeGreaterThan(50);

        Random random = new Random(query.hashCode());
        int restarts = 0;
        for (boolean hasEnded = false; !hasEnded; restarts++) {
            Map<String, String> settings = new HashMap<>(Events.checkpointsIn(rough));
            settings.put("mullion.threads", String.valueOf(1 + random.nextInt(4)));
            Disturbance disturbance = new Disturbance(200 + random.nextInt(900), random.nextBoolean());
            try (Events events = new Events(rough, settings, disturbance)) {
                try {
                    events.insert(query);
                    hasEnded = true;
                    assertThat(events.output()).isEqualTo(expected);
                } catch (MullionException stopped) {
                    assertThat(stopped.getMessage()).containsAnyOf("on purpose", "OPERATION_CANCELED");
                    assertThat(events.output()).isSubsetOf(expected);
                }
                Thread.interrupted();
            }
        }
        assertThat(restarts).isGreaterThan(2);
        assertThat(Events.files(rough.resolve("out")))
                .noneMatch(file -> file.toString().endsWith(".inprogress"));
    }

    /** Slows the job, so that checkpoints fall among the events, and after a while fails it or tells it to stop. */
    private static final class Disturbance implements Runnable {
        private final Thread caller = Thread.currentThread();
        private final AtomicInteger left;
        private final boolean fails;

        Disturbance(int events, boolean fails) {
            left = new AtomicInteger(events);
            this.fails = fails;
        }

        @Override
        public void run() {
            int count = left.decrementAndGet();
            if (count % 50 == 0) {
                LockSupport.parkNanos(2_000_000);
            }
            if (count == 0 && fails) {
                throw new IllegalStateException("on purpose");
            } else if (count == 0) {
                Events.stop(caller);
            }
        }
    }
}
