package dev.mullion.engine;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Each fast method against a plain one that shares no logic with it. */
class WindowsTest {
    @Property(tries = 25, seed = "1")
    void slicesGiveWhatCopyingRowsIntoWindowsGives(
            @ForAll @IntRange(min = 1, max = 40) int slide,
            @ForAll @IntRange(max = 150) int overlap,
            @ForAll @IntRange(min = -40, max = 40) int offset) {
        String window = "window(ts, '%d seconds', '%d seconds', '%d seconds')"
                .formatted(slide + overlap, slide, offset % slide);
        String results = "k, count(*), sum(v), min(s), count(DISTINCT v)";
        assertSameRows(
                3000,
                "SELECT window, %s FROM e GROUP BY k, %s".formatted(results, window),
                "SELECT w, %s FROM (SELECT *, %s AS w FROM e) GROUP BY k, w".formatted(results, window));
    }

    @Property(tries = 6, seed = "2")
    void sessionsEndWhereTheNextRowIsMoreThanAGapAway(@ForAll @IntRange(min = 1, max = 300) int gap) {
        assertSameRows(50_000, """
                SELECT k, unix_seconds(session_window.start), unix_seconds(session_window.end), count(*), sum(v)
                FROM e GROUP BY k, session_window(ts, '%d seconds')""".formatted(gap), """
                SELECT k, min(t), max(t) + %1$d, count(*), sum(v) FROM (
                  SELECT *, count_if(opens) OVER (PARTITION BY k ORDER BY t) AS visit FROM (
                    SELECT *, t - lag(t) OVER (PARTITION BY k ORDER BY t) > %1$d AS opens FROM (
                      SELECT k, v, unix_seconds(ts) AS t FROM e WHERE ts IS NOT NULL)))
                GROUP BY k, visit""".formatted(gap));
    }

    @Property(tries = 20, seed = "3")
    void rangeFramesHoldTheRowsThatAJoinFinds(
            @ForAll @IntRange(min = -60, max = 30) int from,
            @ForAll @IntRange(max = 90) int length,
            @ForAll boolean descending) {
        assertSameRows(
                600, """
                SELECT id, count(v) OVER w, sum(v) OVER w, max(v) OVER w FROM e
                WINDOW w AS (PARTITION BY s ORDER BY v %s RANGE BETWEEN %s AND %s)""".formatted(descending ? "DESC" : "ASC", bound(from), bound(from + length)), """
                SELECT a.id, count(b.v), sum(b.v), max(b.v) FROM e a
                LEFT JOIN e b ON a.s = b.s AND (b.v - a.v) * %d BETWEEN %d AND %d GROUP BY a.id""".formatted(
                                descending ? -1 : 1, from, from + length));
    }

    private static String bound(int distance) {
        return Math.abs(distance) + (distance < 0 ? " PRECEDING" : " FOLLOWING");
    }

    private static void assertSameRows(int rows, String fast, String plain) {
        assertThat(Queries.sorted(Queries.rows(Queries.withEvents(rows, 20, fast))))
                .isNotEmpty()
                .isEqualTo(Queries.sorted(Queries.rows(Queries.withEvents(rows, 20, plain))));
    }
}
