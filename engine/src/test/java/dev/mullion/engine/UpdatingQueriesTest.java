package dev.mullion.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.setting.Settings;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Aggregates and joins on random streams must end with the rows of batch mode, however they are run. */
class UpdatingQueriesTest {
    private static final List<String> KINDS = List.of("INNER", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI");

    /** Streams whose rows are often withdrawn, and often equal. */
    private static final String CHANGING = """
            WITH x AS (SELECT k, count(*) % 4 AS n, sum(v) AS v, max(d) + 0D AS d, min(ts) AS ts FROM a GROUP BY k, id % 5),
            y AS (SELECT k, count(*) % 3 AS n, max(v) AS v FROM b GROUP BY k, id % 3 HAVING count(*) % 4 > 0)
            """;

    private static final String AGGREGATES = """
            count(*), count(v), count_if(v > 2), sum(v), avg(v), min(v), max(k), min(ts), sum(d), avg(d), max(d) + 0D,
            count(DISTINCT v), count(DISTINCT k, v), sum(DISTINCT d), avg(CAST(v AS DECIMAL(9, 2))),
            sum(CAST(v AS DECIMAL(30, 1)) * -1000000000000000000), max(CAST(v AS DECIMAL(30, 1))), max(array(v, 1)),
            min(v) FILTER (WHERE d > 3), count(DISTINCT v) FILTER (WHERE k < 'k2'), median(v), round(var_pop(v) + 1E-7, 3),
            sort_array(collect_list(v)), sort_array(collect_set(k)), max_by(v, v), try_sum(v * 1000000000000000)
            """;

    static Stream<String> updatingQueries() {
        return Stream.of(
                        Stream.of(
                                "SELECT k, first(v), last(d), collect_list(id), " + AGGREGATES + " FROM a GROUP BY k",
                                "SELECT " + AGGREGATES + " FROM a",
                                "SELECT d, array(v), count(*) FROM a GROUP BY 1, 2",
                                "SELECT count(*), sum(v), max(k) FROM a WHERE id < 0",
                                CHANGING + "SELECT n, " + AGGREGATES + " FROM x GROUP BY n",
                                CHANGING + "SELECT " + AGGREGATES + " FROM x WHERE n = 1",
                                CHANGING + "SELECT DISTINCT n, k FROM x",
                                "SELECT a.k, count(b.id), max(b.v), sum(b.d) FROM a LEFT JOIN b ON a.v = b.v GROUP BY a.k",
                                "SELECT a.id, s.id FROM s LEFT JOIN a ON a.k = s.k AND a.v > s.v",
                                "SELECT a.id, s.id FROM a FULL JOIN s ON a.k = s.k AND a.v > s.v",
                                "SELECT id FROM s ANTI JOIN a ON a.k = s.k AND a.v = s.v",
                                "SELECT id FROM a WHERE v NOT IN (SELECT v FROM b WHERE id % 9 = 0 AND v > 0)",
                                CHANGING + "SELECT x.k, x.n, s.id FROM x LEFT JOIN s ON x.n = s.v",
                                CHANGING + "SELECT x.k, x.n, s.id FROM s JOIN x ON x.n = s.v AND x.k < s.k"),
                        ofEachKind(
                                KINDS.subList(1, 4),
                                "SELECT a.id, a.d, b.id FROM a %s JOIN b ON a.k = b.k AND a.v < b.v"),
                        Stream.of("SELECT a.v FROM a ANTI JOIN b ON a.k <=> b.k AND a.v = b.v"),
                        ofEachKind(KINDS, "SELECT * FROM x %s JOIN y ON x.k = y.k AND x.n <= y.n")
                                .map(CHANGING::concat),
                        ofEachKind(KINDS, "SELECT x.n FROM x %s JOIN y ON x.n + 9 = y.v")
                                .map(CHANGING::concat),
                        ofEachKind(KINDS, "SELECT y.n FROM y %s JOIN a ON y.v > a.id")
                                .map(CHANGING::concat))
                .flatMap(queries -> queries);
    }

    static Stream<String> appendingQueries() {
        String tumbling = "(SELECT * FROM TABLE(TUMBLE(TABLE %s, DESCRIPTOR(ts), INTERVAL '7' SECOND)))";
        String hopping =
                "(SELECT * FROM TABLE(HOP(TABLE %s, DESCRIPTOR(ts), INTERVAL '2' SECOND, INTERVAL '6' SECOND)))";
        String sameWindow = " ON l.window_start = r.window_start AND l.window_end = r.window_end AND l.k = r.k";
        String near = "b.ts BETWEEN a.ts - INTERVAL '2' SECOND AND a.ts + INTERVAL '9' SECOND";
        return Stream.of(
                        Stream.of(
                                "SELECT DISTINCT k, v FROM a",
                                "SELECT a.id, b.id FROM a JOIN b ON a.k = b.k AND a.v < b.v",
                                "SELECT a.id FROM a SEMI JOIN b ON a.k = b.k",
                                "SELECT a.id, s.id FROM s RIGHT JOIN a ON a.k = s.k AND a.v > s.v",
                                "SELECT a.id FROM a ANTI JOIN s ON a.k = s.k",
                                "SELECT s.v, count(*) FROM s JOIN a ON a.k = s.k GROUP BY s.v, window(a.ts, '4 seconds')",
                                "SELECT count(*) FROM a, b WHERE a.v = b.v AND " + near
                                        + " GROUP BY window(b.ts, '1 second')",
                                "SELECT count(b.id) FROM a LEFT JOIN b ON a.k = b.k AND " + near
                                        + " GROUP BY TUMBLE(a.ts, INTERVAL '1' SECOND)",
                                "SELECT a.id, b.id, c.id FROM a JOIN b ON " + near + " JOIN b c ON a.id = c.id + 9",
                                "SELECT a.id, b.id FROM a FULL JOIN b ON a.ts + INTERVAL '1' SECOND = b.ts",
                                "SELECT l.k, r.n FROM (SELECT window, k FROM a GROUP BY window(ts, '3 seconds'), k) l LEFT JOIN"
                                        + " (SELECT window, count(*) n FROM b GROUP BY window(ts, '3 seconds')) r ON l.window = r.window",
                                "SELECT l.window_end, count(r.id) FROM " + tumbling.formatted("a") + " l LEFT JOIN "
                                        + tumbling.formatted("b") + " r" + sameWindow
                                        + " GROUP BY l.window_start, l.window_end"),
                        ofEachKind(KINDS, "SELECT a.id FROM a %s JOIN b ON a.k = b.k AND a.v < b.v AND " + near),
                        ofEachKind(
                                KINDS.subList(0, 4),
                                "SELECT a.id, b.id FROM a %s JOIN b ON a.k <=> b.k"
                                        + " AND a.ts - INTERVAL '3' SECOND > b.ts AND b.ts + INTERVAL '12' SECOND > a.ts"),
                        ofEachKind(
                                KINDS,
                                "SELECT l.id FROM " + tumbling.formatted("a") + " l %s JOIN " + tumbling.formatted("b")
                                        + " r" + sameWindow),
                        ofEachKind(
                                KINDS.subList(0, 4),
                                "SELECT l.id, r.id, l.window_end FROM " + hopping.formatted("a") + " l %s JOIN "
                                        + hopping.formatted("b") + " r" + sameWindow + " AND l.v < r.v"))
                .flatMap(queries -> queries);
    }

    @ParameterizedTest
    @MethodSource("updatingQueries")
    void changesAddUpToTheBatchResult(String sql) {
        check(sql, true);
    }

    @ParameterizedTest
    @MethodSource("appendingQueries")
    void appendedRowsAreTheBatchResult(String sql) {
        check(sql, false);
    }

    /** Enough changes for every table to be compacted many times. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT n, count(*), min(v), sum(d), count(DISTINCT v), max(k), median(v) FROM x GROUP BY n",
                "SELECT v, max(n), last(v) FROM x GROUP BY v",
                "SELECT * FROM x FULL JOIN y ON x.k = y.k AND x.n = y.n",
                "SELECT a.id, b.id FROM a FULL JOIN b ON a.v = b.v AND b.ts BETWEEN a.ts AND a.ts + INTERVAL '3' SECOND"
            })
    void longStreamsEndWithTheBatchResult(String query) {
        List<Feeds.Row> rows = Feeds.generate(new Random(5), 12_000);

        Changelog changelog = Feeds.stream(CHANGING + query, rows, Queries.settings(3, 1), UnaryOperator.identity());

        assertThat(changelog.rows()).isEqualTo(Feeds.inBatchMode(CHANGING + query, rows));
    }

    private static void check(String sql, boolean updates) {
        Random random = new Random(sql.hashCode());
        for (int batchSize : new int[] {1, 5, 4096}) {
            List<Feeds.Row> rows = Feeds.generate(random, 60 + random.nextInt(200));
            List<String> expected = Feeds.inBatchMode(sql, rows);
            Settings settings = Queries.settings(batchSize, 1 + random.nextInt(3));
            // Restoring cannot stand in for the steps of a static table, which run in batch mode.
            boolean restores = batchSize == 5 && !sql.matches("(?s).*\\bs\\b.*");

            Changelog changelog =
                    Feeds.stream(sql, rows, settings, restores ? Restoring::wrap : UnaryOperator.identity());

            assertThat(changelog.rows()).as("batches of %d", batchSize).isEqualTo(expected);
            assertThat(changelog.lateRows()).isZero();
            assertThat(changelog.updates()).isEqualTo(updates);
        }
    }

    private static Stream<String> ofEachKind(List<String> kinds, String query) {
        return kinds.stream().map(kind -> query.replace("%s", kind));
    }
}
