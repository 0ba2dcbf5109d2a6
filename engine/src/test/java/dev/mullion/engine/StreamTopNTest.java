package dev.mullion.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.engine.Visits.Outcome;
import dev.mullion.engine.Visits.Visit;
import dev.mullion.engine.job.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The oracle is batch mode with {@code rn + 0} in the filter, which numbers every row. */
class StreamTopNTest {
    private static final String HOP = "HOP(TABLE visits, DESCRIPTOR(ts), INTERVAL '10' SECOND, INTERVAL '20' SECOND)";
    private static final List<Visit> ROWS = Visits.generate(new Random(3), 500, 6, -90 * Visits.SECOND, Visits.SECOND);
    private static final Visits STREAM = new Visits(ROWS, null, 2 * Visits.SECOND);

    static Stream<Arguments> limits() {
        return Stream.of("row_number", "rank", "dense_rank")
                .flatMap(function -> Stream.of(
                                "%s <= 4", "%s = 3", "3 > %s AND gap <> 1", "%s BETWEEN 2 AND 40L", "%s < 1")
                        .map(condition -> Arguments.of(function, condition)));
    }

    @ParameterizedTest
    @MethodSource("limits")
    void appendedRowsEndAsInBatchMode(String function, String condition) {
        for (String order : List.of("gap DESC", "k DESC NULLS FIRST, nullif(gap, 0) NULLS LAST", "ts, gap")) {
            String ranked = "(SELECT *, %s() OVER (PARTITION BY id %%%% 3 ORDER BY %s) AS rn FROM visits)"
                    .formatted(function, order);
            checkUpdating("SELECT id, k, rn FROM " + ranked + " WHERE " + condition);
            checkUpdating("SELECT id FROM " + ranked + " WHERE " + condition);
        }
    }

    @ParameterizedTest
    @MethodSource("limits")
    void updatedRowsEndAsInBatchMode(String function, String condition) {
        String latest =
                "(SELECT * FROM (SELECT id, gap, k, row_number() OVER (PARTITION BY id %% 37 ORDER BY id DESC) AS n FROM visits) WHERE n <= 2)";
        String ranked =
                "(SELECT *, " + function + "() OVER (PARTITION BY k > 'k3' ORDER BY gap) AS rn FROM " + latest + ")";
        checkUpdating("SELECT gap, rn FROM " + ranked + " WHERE " + condition);
        checkUpdating("SELECT gap FROM " + ranked + " WHERE " + condition);
    }

    @Test
    void groupsAreRankedAsTheyChange() {
        checkUpdating("""
                SELECT * FROM (SELECT *, row_number() OVER (ORDER BY total DESC, g) AS rn FROM (
                    SELECT id %% 17 AS g, sum(gap - 4) AS total FROM visits GROUP BY 1)) WHERE %s <= 3""");
    }

    @Test
    void orderByWithALimitKeepsTheLeadingRows() {
        checkUpdating("SELECT id, k FROM visits ORDER BY gap DESC, k LIMIT 9 OFFSET 2");
        checkUpdating("SELECT * FROM (SELECT id FROM visits ORDER BY id DESC LIMIT 30) ORDER BY id %% 7, id LIMIT 5");
    }

    @Test
    void aRowThatOnlyMovesIsNotReplacedUnlessItsNumberIsShown() {
        Visits rising = new Visits(ROWS.subList(0, 10), null, 0L);
        String ranked = " FROM (SELECT id, row_number() OVER (ORDER BY id DESC) AS rn FROM visits) WHERE rn <= 3";

        assertThat(rising.query("SELECT id" + ranked, 1, 1).rows()).hasSize(10 + 7);
        assertThat(rising.query("SELECT id, rn" + ranked, 1, 1).rows()).hasSize(1 + 3 + 5 + 7 * 6);
        assertThat(rising.query("SELECT id, rn" + ranked, 10, 1).rows()).hasSize(3);
    }

    @Test
    void deduplicationToTheFirstRowAppendsAndDropsLateRows() {
        OverModel model = new OverModel(STREAM, row -> row.id() / 9, Comparator.comparing(Visit::ts), false);
        List<String> first = model.released.stream()
                .filter(each -> each.index() == 0)
                .map(each -> "" + each.row().id())
                .toList();

        check(STREAM, deduplicated("id DIV 9", "ts", "visits"), new Outcome(first, model.late), node -> node);
    }

    @Test
    void deduplicationToTheLatestRowTakesTheLastOfEqualTimes() {
        List<String> latest = Queries.sorted(new Visits(ROWS, null, null)
                .query(deduplicated("id DIV 9", "ts DESC, id DESC", "visits"), 4096, 1)
                .rows());

        check(STREAM, deduplicated("id DIV 9", "ts DESC", "visits"), new Outcome(latest, 0), FinalTable::of);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            row_number() | gap DESC | rn <= 2
            rank() | gap | rn BETWEEN 2 AND 3
            row_number() | ts | rn = 1
            row_number() | ts DESC | rn = 1
            lead(gap) | gap | rn > 4
            """)
    void aWindowIsRankedWithTheRowsThatCameBeforeItClosed(String call, String order, String condition) {
        List<String> copies = new ArrayList<>();
        long late = 0;
        long watermark = Long.MIN_VALUE;
        for (Visit row : ROWS.stream().filter(row -> row.ts() != null).toList()) {
            for (int later = 1; later <= 2; later++) {
                long end = Math.floorDiv(row.ts(), 10 * Visits.SECOND) + later;
                if (end * 10 * Visits.SECOND - 1000 <= watermark) {
                    late++;
                } else {
                    copies.add("(%d, %d, %d, %d)".formatted(row.id(), row.ts(), row.gap(), end));
                }
            }
            watermark = Math.max(watermark, row.ts() - STREAM.delay());
        }
        String sql =
                "SELECT id, rn FROM (SELECT id, %s OVER (PARTITION BY %s, id %% 2 ORDER BY %s) AS rn FROM %s) WHERE %s";
        List<String> expected = Queries.rows(sql.formatted(
                call,
                "window_end",
                order + (order.equals("ts DESC") ? ", id DESC" : ""),
                "VALUES " + String.join(", ", copies) + " AS t(id, ts, gap, window_end)",
                condition));

        assertThat(late).isPositive();
        check(
                STREAM,
                sql.formatted(call, "window_start, window_end", order, HOP, condition),
                new Outcome(expected, late),
                node -> node);
    }

    @Test
    void tiesAmongTheGroupsOfAWindowDoNotDependOnThreads() {
        String sql = """
                SELECT window_end, k, n FROM (
                    SELECT *, row_number() OVER (PARTITION BY window_start, window_end ORDER BY n DESC%s) AS rn FROM (
                        SELECT window_start, window_end, k, count(*) AS n FROM %s GROUP BY window_start, window_end, k))
                WHERE rn <= 2""";

        check(STREAM, sql.formatted("", HOP), STREAM.query(sql.formatted(", k", HOP), 1, 1), node -> node);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            k | id DESC | visits
            k | gap, id DESC | (SELECT * FROM visits ORDER BY id DESC LIMIT 50)
            window_start, window_end, k | id DESC | TUMBLE(TABLE visits, DESCRIPTOR(ts), INTERVAL '30' DAY)
            window_start, window_end, k, gap | id DESC | TUMBLE(TABLE visits, DESCRIPTOR(ts), INTERVAL '1' MINUTE)
            """)
    void aLongStreamEndsAsInBatchModeAndItsStateDoesNotGrow(String keys, String order, String table) {
        List<Visit> rows = StreamOverTest.longStream();
        String sql = deduplicated(keys, order, table);
        Outcome expected = new Visits(rows, null, null).query(sql.replace("rn = 1", "rn + 0 = 1"), 4096, 1);
        StateGauge gauge = new StateGauge();
        UnaryOperator<Node> result = keys.contains("window") ? gauge::wrap : node -> FinalTable.of(gauge.wrap(node));

        assertThat(new Visits(rows, null, 600 * Visits.SECOND).query(sql, 40, 1, result))
                .isEqualTo(expected);
        assertThat(gauge.peakRows()).isBetween(1L, 10_000L);
    }

    @ParameterizedTest
    @CsvSource({"rank,k", "dense_rank,k", "row_number,s", "row_number,id DIV 2"})
    void batchModeThinsPiecesWithoutChangingTheResult(String function, String key) {
        String sql = Queries.withEvents(
                60_000,
                40,
                "SELECT id, rn FROM (SELECT id, %s() OVER (PARTITION BY %s ORDER BY v DESC) AS rn FROM e) WHERE rn"
                        .formatted(function, key));
        List<String> thinned = Queries.rows(sql + " <= 2");

        assertThat(Queries.sorted(thinned)).isEqualTo(Queries.sorted(Queries.rows(sql + " + 0 <= 2")));
        assertThat(Queries.rows(sql + " <= 2", Queries.settings(999, 3), job -> job))
                .isEqualTo(thinned);
    }

    private static String deduplicated(String keys, String order, String table) {
        return "SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY %s ORDER BY %s) AS rn FROM %s) WHERE rn = 1"
                .formatted(keys, order, table);
    }

    /** The query has a place for the name of the number. */
    private static void checkUpdating(String query) {
        Outcome expected = new Visits(ROWS, null, null).query(query.formatted("rn + 0"), 4096, 1);
        check(STREAM, query.formatted("rn"), expected, FinalTable::of);
    }

    private static void check(Visits visits, String sql, Outcome expected, UnaryOperator<Node> result) {
        assertThat(visits.query(sql, 1, 1, result)).as("%s row by row", sql).isEqualTo(expected);
        assertThat(visits.query(sql, 4096, 2, result))
                .as("%s in one batch", sql)
                .isEqualTo(expected);
        assertThat(visits.query(sql, 43, 3, node -> result.apply(Restoring.wrap(node))))
                .as("%s with restarts", sql)
                .isEqualTo(expected);
    }
}
