package dev.mullion.engine;

import static dev.mullion.engine.Visits.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.engine.Visits.Outcome;
import dev.mullion.engine.Visits.Visit;
import dev.mullion.engine.WindowModel.Window;
import dev.mullion.engine.WindowModel.Windows;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Time windows against {@link WindowModel}, on streams and in batch mode. */
class StreamWindowsTest {
    private static final long FLINK_TICK = 1000;
    private static final String BOUNDS = "k, window_start, window_end";
    private static final String TOTALS = "count(*), sum(id), min(id), count(DISTINCT gap)";

    @Property(tries = 40, seed = "1")
    void hoppingWindowsCountARowInEachOpenWindow(@ForAll long seed) {
        Random random = new Random(seed);
        Visits visits = visits(random);
        int slide = 1 + random.nextInt(9);
        int size = random.nextInt(4) == 0 ? slide : 1 + random.nextInt(30);
        int offset = random.nextInt(slide);

        checkTableFunction(
                visits,
                random,
                "HOP(TABLE visits, DESCRIPTOR(ts), %s, %s, %s)"
                        .formatted(seconds(slide), seconds(size), seconds(offset)),
                model -> model.aligned(WindowModel.sliding(size * SECOND, slide * SECOND, offset * SECOND)));
    }

    @Property(tries = 20, seed = "2")
    void cumulatingWindowsGrowFromOneStart(@ForAll long seed) {
        Random random = new Random(seed);
        Visits visits = visits(random);
        int step = 1 + random.nextInt(6);
        int size = step * (1 + random.nextInt(7));
        int offset = random.nextInt(step);

        checkTableFunction(
                visits,
                random,
                "CUMULATE(TABLE visits, DESCRIPTOR(ts), %s, %s, %s)"
                        .formatted(seconds(step), seconds(size), seconds(offset)),
                model -> model.aligned(WindowModel.cumulating(size * SECOND, step * SECOND, offset * SECOND)));
    }

    @Property(tries = 30, seed = "3")
    void sessionsMergeBeforeARowIsJudged(@ForAll long seed) {
        Random random = new Random(seed);
        Visits visits = visits(random);
        int gap = 1 + random.nextInt(8);
        String sessions = "TABLE(SESSION(TABLE visits PARTITION BY k, DESCRIPTOR(ts), %s))".formatted(seconds(gap));
        Windows expected = new WindowModel(visits, FLINK_TICK).sessions(row -> gap * SECOND);

        check(visits, random, grouped(TOTALS, sessions), expected.each(StreamWindowsTest::totals));
        check(visits, random, "SELECT %s, id FROM %s".formatted(BOUNDS, sessions), expected.eachRow());
        if (visits.isStream()) {
            check(visits, random, grouped("collect_list(id)", sessions), expected.each(StreamWindowsTest::ids));
        }
    }

    @Property(tries = 15, seed = "4")
    void sparksWindowsCloseAMicrosecondBeforeTheirEnd(@ForAll long seed) {
        Random random = new Random(seed);
        Visits visits = visits(random);
        WindowModel model = new WindowModel(visits, 1);

        check(
                visits,
                random,
                "SELECT k, window.start, window.end, %s FROM visits GROUP BY k, window(ts, '7 seconds', '3 seconds')"
                        .formatted(TOTALS),
                model.aligned(WindowModel.sliding(7 * SECOND, 3 * SECOND, 0)).each(StreamWindowsTest::totals));
        check(
                visits,
                random,
                """
                SELECT k, session_window.start, session_window.end, %s FROM visits
                GROUP BY k, session_window(ts, concat(gap, ' seconds'))""".formatted(TOTALS),
                model.sessions(row -> row.gap() * SECOND).each(StreamWindowsTest::totals));
    }

    @Property(tries = 12, seed = "5")
    void windowsOnInstantsFollowTheWallClockThroughItsJumps(@ForAll long seed, @ForAll boolean inAutumn) {
        Random random = new Random(seed);
        long minute = 60 * SECOND;
        long origin = Instant.parse(inAutumn ? "2024-10-26T21:00:00Z" : "2024-03-30T21:00:00Z")
                        .getEpochSecond()
                * SECOND;
        Visits visits = new Visits(
                Visits.generate(random, 600, 3, origin, minute),
                "Europe/Berlin",
                random.nextInt(4) == 0 ? null : (Long) (random.nextInt(5) * minute));

        checkTableFunction(
                visits,
                random,
                "HOP(TABLE visits, DESCRIPTOR(ts), INTERVAL '20' MINUTE, INTERVAL '1' HOUR)",
                model -> model.aligned(WindowModel.sliding(60 * minute, 20 * minute, 0)));
        check(
                visits,
                random,
                grouped(TOTALS, "TABLE(SESSION(TABLE visits PARTITION BY k, DESCRIPTOR(ts), INTERVAL '3' MINUTE))"),
                new WindowModel(visits, FLINK_TICK).sessions(row -> 3 * minute).each(StreamWindowsTest::totals));
    }

    @Property(tries = 8, seed = "6")
    void aCascadeLosesNoResultOfItsFirstWindows(@ForAll long seed) {
        Random random = new Random(seed);
        Visits visits = visits(random);
        String small = "(SELECT k, window, count(*) AS n FROM visits GROUP BY k, window(ts, '4 seconds'))";
        Outcome expected = new WindowModel(visits, 1)
                .aligned(WindowModel.sliding(4 * SECOND, 4 * SECOND, 0))
                .each(window -> "" + window.rows().size());
        Map<String, Long> sums = new HashMap<>();
        for (String row : expected.rows()) {
            String[] fields = row.split(" ");
            long start = Long.parseLong(fields[1]);
            sums.merge(
                    fields[0] + " " + (start - Math.floorMod(start, 12 * SECOND)),
                    Long.parseLong(fields[3]),
                    Long::sum);
        }
        List<String> rows = sums.entrySet().stream()
                .map(sum -> sum.getKey() + " " + sum.getValue())
                .toList();

        for (String time : List.of("w", "window_time(w)")) {
            check(visits, random, """
                    SELECT k, window.start, sum(n) FROM (SELECT k, window AS w, n FROM %s)
                    GROUP BY k, window(%s, '12 seconds')""".formatted(small, time), new Outcome(rows, expected.late()));
        }
    }

    @Property(tries = 8, seed = "7")
    void anAggregateThatReadsItsWindowStillGivesEachResultOnce(@ForAll long seed) {
        Random random = new Random(seed);
        Visits visits = visits(random);

        check(
                visits,
                random,
                grouped(
                        "count_if(ts = window_start)",
                        "TABLE(TUMBLE(TABLE visits, DESCRIPTOR(ts), INTERVAL '5' SECOND))"),
                new WindowModel(visits, FLINK_TICK)
                        .aligned(WindowModel.sliding(5 * SECOND, 5 * SECOND, 0))
                        .each(window -> ""
                                + window.rows().stream()
                                        .filter(row -> row.ts() == window.start())
                                        .count()));
    }

    @Test
    void longStreamsKeepTheirResultsWhenStateIsCompacted() {
        Visits visits = new Visits(Visits.generate(new Random(8), 40_000, 30, 0, SECOND), null, 3 * SECOND);
        WindowModel model = new WindowModel(visits, FLINK_TICK);
        String hop = "TABLE(HOP(TABLE visits, DESCRIPTOR(ts), INTERVAL '4' SECOND, INTERVAL '18' SECOND))";
        String session = "TABLE(SESSION(TABLE visits PARTITION BY k, DESCRIPTOR(ts), INTERVAL '6' SECOND))";

        assertThat(visits.query(grouped(TOTALS, hop), 100, 1))
                .isEqualTo(model.aligned(WindowModel.sliding(18 * SECOND, 4 * SECOND, 0))
                        .each(StreamWindowsTest::totals));
        assertThat(visits.query(grouped("collect_list(id)", session), 2000, 2))
                .isEqualTo(model.sessions(row -> 6 * SECOND).each(StreamWindowsTest::ids));
    }

    @Test
    void sessionsOnAnotherTimeThanTheWatermarksAreRefused() {
        Visits visits = new Visits(List.of(), null, 0L);

        assertThatThrownBy(() -> visits.query(
                        "SELECT count(*) FROM visits GROUP BY session_window(timestamp_seconds(id), '1 second')", 1, 1))
                .hasMessageContaining("could never close");
    }

    /** Half of the times are before 1970. One table in five is read in batch mode. */
    private static Visits visits(Random random) {
        List<Visit> rows = Visits.generate(random, 400, random.nextInt(5), -100 * SECOND, SECOND);
        return new Visits(
                rows, null, random.nextInt(5) == 0 ? null : (Long) (SECOND * random.nextInt(3) * random.nextInt(12)));
    }

    private static void checkTableFunction(
            Visits visits, Random random, String function, Function<WindowModel, Windows> windows) {
        String table = "TABLE(" + function + ")";
        Windows judged = windows.apply(new WindowModel(visits, FLINK_TICK));
        Windows all = windows.apply(new WindowModel(new Visits(visits.rows(), visits.zone(), null), FLINK_TICK));

        check(visits, random, grouped(TOTALS, table), judged.each(StreamWindowsTest::totals));
        check(visits, random, grouped("collect_list(id)", table), judged.each(StreamWindowsTest::ids));
        check(visits, random, "SELECT %s, id FROM %s".formatted(BOUNDS, table), all.eachRow());
    }

    private static void check(Visits visits, Random random, String sql, Outcome expected) {
        assertThat(expected.rows()).isNotEmpty();
        for (int batchSize : new int[] {1, 2 + random.nextInt(40), 4096}) {
            int threads = 1 + random.nextInt(3);
            assertThat(visits.query(sql, batchSize, threads))
                    .as("%s in batches of %d on %d threads", sql, batchSize, threads)
                    .isEqualTo(expected);
        }
        assertThat(visits.query(sql, 23, 3, visits.isStream() ? Restoring::wrap : Restarting::wrap))
                .as("%s with restarts", sql)
                .isEqualTo(expected);
    }

    private static String grouped(String results, String table) {
        return "SELECT %s, %s FROM %s GROUP BY %s".formatted(BOUNDS, results, table, BOUNDS);
    }

    private static String seconds(int count) {
        return "INTERVAL '" + count + "' SECOND";
    }

    private static String totals(Window window) {
        var ids = window.rows().stream().mapToLong(Visit::id).summaryStatistics();
        long gaps = window.rows().stream().map(Visit::gap).distinct().count();
        return ids.getCount() + " " + ids.getSum() + " " + ids.getMin() + " " + gaps;
    }

    private static String ids(Window window) {
        return window.rows().stream().map(Visit::id).toList().toString();
    }
}
