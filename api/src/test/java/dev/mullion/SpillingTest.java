package dev.mullion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.mullion.columns.setting.Settings;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Queries give the same rows in the same order whether or not they spill. */
class SpillingTest {
    /** Enough rows to be split by exchanges, in three parts. Key {@code hot} is mostly NULL or 0, which hash alike. */
    private static final String ROWS = """
            CREATE TEMP VIEW t AS SELECT id, id * 7919 % 10007 AS k, CAST(id % 3 AS INT) AS few,
              CASE WHEN id % 5 < 2 THEN NULL WHEN id % 5 < 4 THEN 0 ELSE id % 97 END AS hot,
              CASE WHEN id % 11 > 0 THEN concat('a long common start ', id * 31 % 1009) END AS s,
              CAST(id * 13 % 501 AS DECIMAL(25, 2)) AS wide, timestamp_seconds(id * 7919 % 100003) AS ts
            FROM (SELECT * FROM range(15000) UNION ALL SELECT * FROM range(15000, 15010)
              UNION ALL SELECT * FROM range(15010, 36000))""";

    private static final String FEW_ROWS = "CREATE TEMP VIEW u AS SELECT * FROM t WHERE id % 7 = 0";

    private static final String CALLS = """
            row_number() OVER (%1$s), rank() OVER (%1$s), dense_rank() OVER (%1$s), percent_rank() OVER (%1$s), cume_dist() OVER (%1$s),
            ntile(7) OVER (%1$s), lag(s) OVER (%1$s), lead(id, 300, -id) OVER (%1$s), nth_value(s, 200) OVER (%1$s), sum(id) OVER (%1$s),
            max(s) OVER (%1$s ROWS BETWEEN 3 PRECEDING AND 2 FOLLOWING),
            sum(id) OVER (%1$s ROWS BETWEEN 700 PRECEDING AND 150 PRECEDING),
            first(id) OVER (%1$s ROWS BETWEEN 500 FOLLOWING AND UNBOUNDED FOLLOWING),
            last(s, true) OVER (%1$s ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW),
            count(*) OVER (%1$s RANGE BETWEEN 20 PRECEDING AND 5 FOLLOWING),
            min(id) OVER (%1$s RANGE BETWEEN 1 FOLLOWING AND 2 FOLLOWING)""";

    @TestFactory
    Stream<DynamicTest> sorts() {
        return agree(
                "SELECT * FROM t ORDER BY k",
                "SELECT id FROM t ORDER BY few DESC, s NULLS LAST",
                "SELECT id, array(s, s) FROM t ORDER BY s DESC, wide",
                "SELECT id FROM t ORDER BY hot NULLS LAST, struct(few, s) DESC",
                "SELECT id FROM (SELECT * FROM t UNION ALL SELECT * FROM t) ORDER BY few, k LIMIT 70000 OFFSET 5");
    }

    @TestFactory
    Stream<DynamicTest> groups() {
        return agree(
                "SELECT id, count(*) FROM t GROUP BY id",
                "SELECT k, s, sum(id), first(wide), collect_list(id) FROM t GROUP BY k, s",
                "SELECT hot, count(DISTINCT s), collect_list(id) FROM t GROUP BY hot",
                "SELECT DISTINCT s, few FROM t");
    }

    @TestFactory
    Stream<DynamicTest> joins() {
        return Stream.of("INNER", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI")
                .flatMap(kind -> agree(
                        "SELECT * FROM t %s JOIN (SELECT k + 50 AS j, s AS z FROM u) ON k = j".formatted(kind),
                        """
                        SELECT * FROM (SELECT id, hot FROM t WHERE id %% 101 = 0) a
                        %s JOIN (SELECT id AS n, hot AS h, s FROM t) b ON hot <=> h AND n BETWEEN 2 * id AND 2 * id + 7""".formatted(kind),
                        """
                        SELECT * FROM (SELECT id FROM t WHERE id %% 401 = 0) a
                        %s JOIN (SELECT id AS n FROM u) b ON n BETWEEN 2 * id AND 2 * id + 9""".formatted(kind)));
    }

    @TestFactory
    Stream<DynamicTest> over() {
        return agree(
                "SELECT id, %s FROM u".formatted(CALLS.formatted("ORDER BY k")),
                "SELECT id, %s FROM u".formatted(CALLS.formatted("ORDER BY hot DESC NULLS FIRST")),
                "SELECT id, %s FROM u".formatted(CALLS.formatted("PARTITION BY hot ORDER BY wide DESC")),
                "SELECT id, sum(id) OVER (PARTITION BY s ORDER BY k) FROM t",
                "SELECT id, sum(id) OVER (), count(s) OVER (PARTITION BY few) FROM t",
                "SELECT id, lag(s) IGNORE NULLS OVER (PARTITION BY few ORDER BY k) FROM u");
    }

    @TestFactory
    Stream<DynamicTest> windows() {
        return Stream.of(
                        "session_window(ts, '5 seconds')",
                        "window(ts, '10 minutes', '2 minutes')",
                        "window(ts, '50 seconds', '20 seconds')")
                .flatMap(window -> agree(
                        "SELECT %1$s.start, count(*), max(s) FROM t GROUP BY %2$s".formatted(nameOf(window), window),
                        "SELECT hot, %1$s.end, sum(id) FROM t GROUP BY hot, %2$s".formatted(nameOf(window), window)));
    }

    private static String nameOf(String call) {
        return call.substring(0, call.indexOf('('));
    }

    private static Stream<DynamicTest> agree(String... queries) {
        return Stream.of(queries).map(query -> dynamicTest(query, () -> compare(query)));
    }

    private static void compare(String query) {
        List<String> inMemory = rows(query, "1g", false);
        assertThat(inMemory).as(query).isNotEmpty();
        List<String> spilled = rows(query, "32k", true);
        assertThat(spilled.size()).as(query).isEqualTo(inMemory.size());
        for (int row = 0; row < inMemory.size(); row++) {
            assertThat(spilled.get(row)).as("row %d of %s", row, query).isEqualTo(inMemory.get(row));
        }
    }

    private static List<String> rows(String query, String limit, boolean spills) {
        try (Session session = Session.builder()
                .config(Settings.MEMORY_LIMIT, limit)
                .config(Settings.OPTIMIZER, "false") // It would build joins from their smaller side.
                .config(Settings.THREADS, "3")
                .config(Settings.BATCH_SIZE, "500")
                .create()) {
            session.execute(ROWS);
            session.execute(FEW_ROWS);
            List<String> rows = TextRows.joined(session.execute(query));
            assertThat(session.memoryUsage().spilledBytes() > 0).as(query).isEqualTo(spills);
            assertThat(session.memoryUsage().reservedBytes()).as(query).isZero();
            return rows;
        }
    }
}
