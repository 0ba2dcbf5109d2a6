package dev.mullion.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.error.MullionException;
import dev.mullion.engine.OverModel.Released;
import dev.mullion.engine.Visits.Outcome;
import dev.mullion.engine.Visits.Visit;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class StreamOverTest {
    private static final int ALL = 1_000_000;
    private static final Comparator<Visit> BY_TIME = Comparator.comparing(Visit::ts);
    private static final String AGGREGATES = """
            count(*) OVER w, sum(id) OVER w, max(k) OVER w, first(id) OVER w, collect_list(gap) OVER w,
            count(DISTINCT nullif(gap, 3)) OVER w, sum(DISTINCT gap) OVER w""";

    static Stream<Visits> streams() {
        return IntStream.range(0, 3)
                .mapToObj(seed -> new Visits(
                        Visits.generate(new Random(seed), 400, 1 + 6 * seed, -90 * Visits.SECOND, Visits.SECOND),
                        null,
                        seed * 3L * Visits.SECOND));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("streams")
    void rowsFramesFollowTheRules(Visits visits) {
        checkFrame(visits, "ROWS BETWEEN 4 PRECEDING AND CURRENT ROW", true, each -> each.rows(4, 0));
        checkFrame(visits, "ROWS BETWEEN 0 PRECEDING AND CURRENT ROW", true, each -> each.rows(0, 0));
        checkFrame(visits, "ROWS BETWEEN 9 PRECEDING AND 2 PRECEDING", true, each -> each.rows(9, 2));
        checkFrame(visits, "ROWS UNBOUNDED PRECEDING", false, each -> each.rows(ALL, 0));
        checkFrame(visits, "ROWS BETWEEN UNBOUNDED PRECEDING AND 3 PRECEDING", false, each -> each.rows(ALL, 3));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("streams")
    void rangeFramesFollowTheRules(Visits visits) {
        checkFrame(visits, "RANGE INTERVAL '12' SECOND PRECEDING", true, each -> each.range(12, 0));
        checkFrame(
                visits,
                "RANGE BETWEEN INTERVAL '9' SECOND PRECEDING AND INTERVAL '4' SECOND PRECEDING",
                true,
                each -> each.range(9, 4));
        checkFrame(visits, "RANGE CURRENT ROW", true, each -> each.range(0, 0));
        checkFrame(visits, "", false, each -> each.range(ALL, 0));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("streams")
    void furtherKeysBreakTiesForRanksAndLag(Visits visits) {
        Comparator<Visit> order = BY_TIME.thenComparingLong(row -> -row.gap() / 4);
        Outcome expected = new OverModel(visits, Visit::k, order, false).outcome(each -> {
            List<Visit> before = each.partition().stream()
                    .filter(row -> order.compare(row, each.row()) < 0)
                    .toList();
            TreeSet<Visit> distinct = new TreeSet<>(order);
            distinct.addAll(before);
            List<Visit> present =
                    each.rows(ALL, 1).stream().filter(row -> row.gap() != 3).toList();
            return "%d %d %d %d %s %d %d"
                    .formatted(
                            each.index() + 1,
                            before.size() + 1,
                            distinct.size() + 1,
                            each.partition().stream()
                                    .filter(row -> order.compare(row, each.row()) <= 0)
                                    .count(),
                            each.index() < 1
                                    ? null
                                    : each.partition().get(each.index() - 1).k(),
                            each.index() < 3
                                    ? -each.row().id()
                                    : each.partition().get(each.index() - 3).id(),
                            present.isEmpty() ? -1 : present.getLast().gap());
        });
        check(visits, """
                SELECT id, row_number() OVER w, rank() OVER w, dense_rank() OVER w, count(*) OVER w, lag(k) OVER w,
                    lag(id, 3, -id) OVER w, lag(nullif(gap, 3), 1, -1) IGNORE NULLS OVER w
                FROM visits WINDOW w AS (PARTITION BY k ORDER BY ts, gap DIV 4 DESC)""", expected);
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("streams")
    void noReleasedRowIsLateForTheNextStep(Visits visits) {
        OverModel model = new OverModel(visits, Visit::k, BY_TIME, false);
        List<Visit> timely = model.released.stream().map(Released::row).toList();
        Visits inOrder = new Visits(timely, null, 0L);
        List<Released> ofAll = new OverModel(inOrder, row -> "", BY_TIME, true).released;
        List<Released> byGap = new OverModel(inOrder, Visit::gap, BY_TIME, false).released;
        List<String> expected = IntStream.range(0, timely.size())
                .mapToObj(i -> "%d %d %d %d"
                        .formatted(
                                timely.get(i).id(),
                                model.released.get(i).index() + 1,
                                ofAll.get(i).rows(2, 0).stream()
                                        .mapToLong(Visit::id)
                                        .sum(),
                                byGap.get(i).index() + 1))
                .toList();
        String threeWindows = """
                SELECT id, row_number() OVER (PARTITION BY k ORDER BY ts), sum(id) OVER (ORDER BY ts ROWS 2 PRECEDING),
                    row_number() OVER (PARTITION BY gap ORDER BY ts) FROM visits""";
        String tumbling = """
                WITH v AS (SELECT ts, count(*) OVER (PARTITION BY k ORDER BY ts) AS n FROM visits)
                SELECT window_end, sum(n) FROM TUMBLE(TABLE v, DESCRIPTOR(ts), INTERVAL '2' SECOND)
                GROUP BY window_start, window_end""";

        check(visits, threeWindows, new Outcome(expected, model.late));
        check(
                visits,
                tumbling,
                new Outcome(
                        new Visits(timely, null, null).query(tumbling, 4096, 1).rows(), model.late));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("streams")
    void orderByTimeGivesTheRowsInOrder(Visits visits) {
        OverModel model = new OverModel(visits, row -> "", BY_TIME, false);
        List<String> first = model.released.stream()
                .limit(50)
                .map(each -> "" + each.row().id())
                .toList();

        assertThat(visits.query("SELECT id FROM visits ORDER BY ts OFFSET 50", 7, 2)
                        .rows())
                .hasSize(model.released.size() - 50)
                .doesNotContainAnyElementsOf(first);
    }

    /** Long enough for the state to be compacted many times, with keys that come back after they were forgotten. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "sum(id) OVER w, last(k) OVER w FROM visits WINDOW w AS (PARTITION BY k ORDER BY ts ROWS 70 PRECEDING)",
                "sum(id) OVER w, lag(id, 2) OVER w, rank() OVER w FROM visits WINDOW w AS (PARTITION BY k ORDER BY ts)",
                "sum(id) OVER (PARTITION BY k, id DIV 900 % 20 ORDER BY ts RANGE INTERVAL '2' HOUR PRECEDING) FROM visits"
            })
    void aLongStreamAgreesWithBatchMode(String calls) {
        List<Visit> rows = longStream();
        String sql = "SELECT id, " + calls;

        assertThat(new Visits(rows, null, 600 * Visits.SECOND).query(sql, 500, 1))
                .isEqualTo(new Visits(rows, null, null).query(sql, 4096, 1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "max(id) OVER (PARTITION BY id DIV 3 ORDER BY ts RANGE INTERVAL '1' MINUTE PRECEDING)",
                "count(DISTINCT id) OVER (PARTITION BY k ORDER BY ts ROWS 100 PRECEDING)",
                "sum(DISTINCT gap) OVER (PARTITION BY k ORDER BY ts)"
            })
    void stateDoesNotGrowWithTheStream(String call) {
        StateGauge gauge = new StateGauge();
        new Visits(longStream(), null, 600 * Visits.SECOND)
                .query("SELECT " + call + " FROM visits", 1000, 1, gauge::wrap);

        assertThat(gauge.peakRows()).isBetween(1L, 30_000L);
    }

    @Test
    void doublesAreNeverSubtracted() {
        List<Visit> rows = IntStream.range(0, 5)
                .mapToObj(id -> new Visit(id, "k", id * Visits.SECOND, 0))
                .toList();
        String sql = "SELECT id, sum(IF(id = 0, 1e300, 1e0)) OVER (ORDER BY ts ROWS 1 PRECEDING) FROM visits";

        assertThat(new Visits(rows, null, 0L).query(sql, 1, 1).rows()).endsWith("2 2.0", "3 2.0", "4 2.0");
    }

    @Test
    void aRangeFrameDropsOnlyRowsOverAnHourBehindTheWatermark() {
        List<Visit> rows = List.of(
                new Visit(0, "a", 3600 * Visits.SECOND, 0), new Visit(1, "b", 0L, 0), new Visit(2, "c", -1L, 0));
        String sql = "SELECT id, count(*) OVER (PARTITION BY k ORDER BY ts RANGE CURRENT ROW) FROM visits";

        check(new Visits(rows, null, 0L), sql, new Outcome(List.of("0 1", "1 1"), 1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            lead(id) OVER (ORDER BY ts) FROM visits | lead looks at FOLLOWING rows
            sum(id) OVER (ORDER BY ts ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING) FROM visits | FOLLOWING
            sum(id) OVER (ORDER BY ts RANGE BETWEEN CURRENT ROW AND INTERVAL '1' SECOND FOLLOWING) FROM visits | FOLLOWING
            sum(id) OVER (ORDER BY ts RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) FROM visits | FOLLOWING
            sum(id) OVER (ORDER BY gap) FROM visits | must be ordered by event time
            sum(id) OVER (ORDER BY ts DESC) FROM visits | ascending
            sum(id) OVER (PARTITION BY k) FROM visits | must be ordered by event time
            ntile(2) OVER (ORDER BY ts) FROM visits | ntile is not supported
            lag(n) OVER (ORDER BY ts) FROM (SELECT ts, count(*) AS n FROM visits GROUP BY ts) | must be ordered by event time
            id FROM visits ORDER BY gap | ORDER BY must start with event time
            """)
    void whatNeedsLaterRowsIsRefused(String query, String reason) {
        assertThatThrownBy(() -> new Visits(List.of(), null, 0L).query("SELECT " + query, 1, 1))
                .isInstanceOf(MullionException.class)
                .hasMessageContaining(reason);
    }

    static List<Visit> longStream() {
        return Visits.generate(new Random(7), 70_000, 5, 0, 10 * Visits.SECOND).stream()
                .filter(row -> row.ts() != null)
                .toList();
    }

    private static void checkFrame(Visits visits, String frame, boolean bounded, Function<Released, List<Visit>> rows) {
        check(
                visits,
                "SELECT id, %s FROM visits WINDOW w AS (PARTITION BY k ORDER BY ts %s)".formatted(AGGREGATES, frame),
                new OverModel(visits, Visit::k, BY_TIME, bounded).outcome(each -> aggregates(rows.apply(each))));
    }

    private static String aggregates(List<Visit> frame) {
        if (frame.isEmpty()) {
            return "0 null null null [] 0 null";
        }
        List<Long> gaps = frame.stream().map(Visit::gap).toList();
        return "%d %d %s %d %s %d %d"
                .formatted(
                        frame.size(),
                        frame.stream().mapToLong(Visit::id).sum(),
                        frame.getFirst().k(),
                        frame.getFirst().id(),
                        gaps,
                        gaps.stream().filter(gap -> gap != 3).distinct().count(),
                        gaps.stream().distinct().mapToLong(gap -> gap).sum());
    }

    private static void check(Visits visits, String sql, Outcome expected) {
        assertThat(expected.rows()).isNotEmpty();
        assertThat(visits.query(sql, 1, 1)).as("%s row by row", sql).isEqualTo(expected);
        assertThat(visits.query(sql, 7, 3)).as("%s in small batches", sql).isEqualTo(expected);
        assertThat(visits.query(sql, 4096, 2)).as("%s in one batch", sql).isEqualTo(expected);
        assertThat(visits.query(sql, 23, 3, Restoring::wrap))
                .as("%s with restarts", sql)
                .isEqualTo(expected);
    }
}
