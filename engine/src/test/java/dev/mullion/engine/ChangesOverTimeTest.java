package dev.mullion.engine;

import static dev.mullion.engine.Feeds.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.Feeds.Row;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When aggregates and joins on streams give which rows, as rows come and the clock moves. */
class ChangesOverTimeTest {
    private static final Settings PLAIN = Queries.settings(100, 1);
    private static final Settings ONE_MINUTE = PLAIN.with(Settings.STATE_TTL, "1 min");
    private static final long MINUTE = 60_000;

    @Test
    void aKeyChangesOnceForABatchAndNotAtAllIfItsResultStays() {
        play("SELECT k, max(v) FROM a GROUP BY k", PLAIN, feeds -> {
            expect(feeds, List.of(a("x", 1), a("y", 5), a("x", 2)), "+x 2", "+y 5");
            expect(feeds, List.of(a("x", 3), a("y", 4), a("x", 7)), "-x 2", "+x 7");
        });
    }

    @Test
    void aHugeDoubleLeavesNoTraceOnceItIsWithdrawn() {
        play("SELECT sum(d) FROM (SELECT last(d) AS d FROM a GROUP BY k)", PLAIN, feeds -> {
            expect(feeds, List.of(withDouble("x", 0.1), withDouble("y", 1e300)), "+1.0E300");
            expect(feeds, List.of(withDouble("y", 0)), "-1.0E300", "+0.1");
        });
    }

    @Test
    void theTwoZerosAreWithdrawnAsThemselves() {
        play("SELECT x.d FROM (SELECT last(d) AS d FROM a GROUP BY k) x LEFT JOIN b ON x.d > b.d", PLAIN, feeds -> {
            expect(feeds, List.of(withDouble("x", 0.0), withDouble("y", -0.0)), "+0.0", "+-0.0");
            expect(feeds, List.of(new Row("b", 0, "z", 0L, 0L, -1.0)), "-0.0", "+0.0", "--0.0", "+-0.0");
        });
    }

    @Test
    void aPaddedRowIsWithdrawnWhenItsPartnerComes() {
        play("SELECT a.v, b.v FROM a LEFT JOIN b ON a.k = b.k", PLAIN, feeds -> {
            expect(feeds, List.of(a("x", 1)), "+1 null");
            expect(feeds, List.of(b("x", 2), b("x", 3)), "-1 null", "+1 2", "+1 3");
        });
    }

    @Test
    void anIntervalJoinPadsOnceTheWatermarkHasPassedAndDropsRowsBehindIt() {
        String sql =
                "SELECT a.v, b.v FROM a LEFT JOIN b ON a.k = b.k AND b.ts BETWEEN a.ts AND a.ts + INTERVAL '2' SECOND";
        Changelog changelog = play(sql, PLAIN, feeds -> {
            expect(feeds, List.of(a("x", 10), a("y", 10), a("z", 30), b("w", 17)));
            expect(feeds, List.of(b("x", 12)), "+10 12");
            expect(feeds, List.of(b("w", 18), b("y", 12)), "+10 null");
        });

        assertThat(changelog.lateRows()).isEqualTo(1);
        assertThat(changelog.takeChanges()).containsExactly("+30 null");
    }

    @Test
    void aWindowJoinFiresWhenTheWindowClosesAndDropsItsRowsAfterwards() {
        String sql = """
                SELECT l.v, r.v FROM TABLE(TUMBLE(TABLE a, DESCRIPTOR(ts), INTERVAL '10' SECOND)) l
                FULL JOIN TABLE(TUMBLE(TABLE b, DESCRIPTOR(ts), INTERVAL '10' SECOND)) r
                ON l.window_start = r.window_start AND l.window_end = r.window_end AND l.k = r.k""";
        Changelog changelog = play(sql, PLAIN, feeds -> {
            expect(feeds, List.of(a("x", 1), a("z", 15), b("z", 14), b("x", 2), b("y", 3)));
            expect(feeds, List.of(b("w", 15), b("x", 4)), "+1 2", "+null 3");
        });

        assertThat(changelog.lateRows()).isEqualTo(1);
        assertThat(changelog.takeChanges()).containsExactly("+15 14", "+null 15");
    }

    @Test
    void anIntervalInProcessingTimeFollowsTheClock() {
        String sql =
                "SELECT a.v, b.v FROM a LEFT JOIN b ON a.k = b.k AND b.pt BETWEEN a.pt AND a.pt + INTERVAL '1' MINUTE";
        play(sql, PLAIN, feeds -> {
            expect(feeds, List.of(a("x", 1), a("y", 2)));
            feeds.advance(MINUTE);
            expect(feeds, List.of(b("x", 3)), "+1 3");
            feeds.advance(10);
            expect(feeds, List.of(), "+2 null");
            expect(feeds, List.of(b("x", 4)));
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGroupStartsAnewAfterItsTimeToLive(boolean restoring) {
        String sql = "SELECT k, count(*) FROM a GROUP BY k";
        Feeds.play(sql, List.of(), ONE_MINUTE, restoring ? Restoring::wrap : UnaryOperator.identity(), feeds -> {
            expect(feeds, List.of(a("x", 1), a("y", 1)), "+x 1", "+y 1");
            feeds.advance(MINUTE - 1);
            expect(feeds, List.of(a("x", 1)), "-x 1", "+x 2");
            feeds.advance(1);
            expect(feeds, List.of(a("x", 1), a("y", 1)), "-x 2", "+x 3", "+y 1");
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRowOfAJoinMeetsNoPartnerAfterItsTimeToLive(boolean restoring) {
        String sql = "SELECT a.v, b.v FROM a JOIN b ON a.k = b.k";
        Feeds.play(sql, List.of(), ONE_MINUTE, restoring ? Restoring::wrap : UnaryOperator.identity(), feeds -> {
            expect(feeds, List.of(a("x", 1)));
            feeds.advance(MINUTE - 1);
            expect(feeds, List.of(a("x", 2), b("x", 3)), "+1 3", "+2 3");
            feeds.advance(1);
            expect(feeds, List.of(b("x", 4)), "+2 4");
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT n, count(*), sum(v), max(v), count(DISTINCT v) FROM x GROUP BY n",
                "SELECT x.n, y.n FROM x FULL JOIN y ON x.k = y.k",
                "SELECT x.n FROM x ANTI JOIN y ON x.k = y.k",
                "SELECT x.n FROM x SEMI JOIN y ON x.n = y.n"
            })
    void expiryNeverLeadsToTheWithdrawalOfAnAbsentRow(String query) {
        String sql = """
                WITH x AS (SELECT k, count(*) % 3 AS n, max(v) AS v FROM a GROUP BY k, id % 2),
                y AS (SELECT k, max(v) % 2 AS n FROM b GROUP BY k, id % 2)
                """ + query;
        Random random = new Random(3);
        List<Row> rows = Feeds.generate(random, 3000);

        Changelog changelog = play(
                sql,
                ONE_MINUTE,
                feeds -> rows.forEach(row -> {
                    feeds.send(row);
                    feeds.advance(random.nextLong(MINUTE / 10));
                }));

        assertThat(changelog.takeChanges()).anyMatch(change -> change.startsWith("-"));
        assertThat(changelog.rows()).isNotEqualTo(Feeds.inBatchMode(sql, rows));
    }

    private static Changelog play(String sql, Settings settings, Consumer<Feeds> script) {
        return Feeds.play(sql, List.of(), settings, UnaryOperator.identity(), script);
    }

    private static void expect(Feeds feeds, List<Row> sent, String... changes) {
        feeds.send(sent);
        assertThat(feeds.changelog().takeChanges()).containsExactly(changes);
    }

    /** The value is also the row's time in seconds. */
    private static Row a(String key, long value) {
        return new Row("a", 0, key, value * SECOND, value, null);
    }

    private static Row b(String key, long value) {
        return new Row("b", 0, key, value * SECOND, value, null);
    }

    private static Row withDouble(String key, double value) {
        return new Row("a", 0, key, 0L, 0L, value);
    }
}
