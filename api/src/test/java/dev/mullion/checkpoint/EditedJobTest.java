package dev.mullion.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which changes between two runs of a job are refused, and what the others do. */
@Timeout(120)
class EditedJobTest {
    private static final String TTL = "table.exec.state.ttl";

    private final Path folder;
    private final Changelog job;

    EditedJobTest(@TempDir Path folder) throws IOException {
        this.folder = folder;
        Events.write(folder, false);
        job = new Changelog(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT g, count(*) FROM (SELECT id % ? AS g FROM t) GROUP BY g | 3 | 4
            SELECT g, count(*) FROM (SELECT id % ? AS g FROM t UNION ALL SELECT id FROM t) GROUP BY g | 3 | 4
            SELECT g, count(*) FROM (SELECT explode(split(k, '?')) AS g FROM t) GROUP BY g | e | y
            SELECT a.id FROM (SELECT id, id + ? AS n FROM t) a JOIN t b ON n = b.id | 1 | 2
            SELECT id FROM (SELECT id, rank() OVER (PARTITION BY k ORDER BY v) n FROM (SELECT *, id * ? AS v FROM t)) WHERE n < 3 | 2 | -2
            SELECT id FROM (SELECT id, rank() OVER (PARTITION BY window_start, window_end ORDER BY id) n FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '?' SECOND))) WHERE n < 3 | 5 | 6
            SELECT max(c) FROM (SELECT count(*) AS c FROM t GROUP BY k) WHERE c > ? | 1 | 150
            SELECT * FROM (SELECT k, count(*) * ? AS c FROM t GROUP BY k) ORDER BY k LIMIT 3 | 2 | 3
            SELECT count(*) FROM t GROUP BY round(id / 7, ?) | 1 | 2
            SELECT count(*) FROM (SELECT extract(? FROM ts) AS part FROM t) GROUP BY part | HOUR | MINUTE
            SELECT count(*) FROM t GROUP BY FLOOR(ts TO ?) | HOUR | MINUTE
            SELECT count(*) FROM t GROUP BY timestampdiff(?, TIMESTAMP '1970-01-01', ts) | HOUR | MINUTE
            SELECT approx_count_distinct(id, ?) FROM t | 0.05 | 0.01
            SELECT hll_sketch_estimate(hll_sketch_agg(id, ?)) FROM t | 8 | 12
            SELECT hex(count_min_sketch(id, ?, 0.5d, 1)) FROM t | 0.5d | 0.1d
            SELECT last(nullif(id, 3)) ? NULLS FROM t | IGNORE | RESPECT
            SELECT sum(id) OVER (ORDER BY ts ROWS ? PRECEDING) FROM t | 3 | 4
            SELECT lag(id, ?) OVER (ORDER BY ts) FROM t | 1 | 4
            SELECT approx_count_distinct(id, ?) OVER (ORDER BY ts) FROM t | 0.05 | 0.2
            """)
    void anEditThatWouldMisreadStateIsRefused(String query, String before, String after) {
        job.runHalfway(query.replace("?", before), Map.of());

        assertThatThrownBy(() -> job.runToEnd(query.replace("?", after), Map.of()))
                .hasMessageContainingAll("INCOMPATIBLE_JOB", "has changed");
        job.runToEnd(query.replace("?", before), Map.of());
    }

    @Test
    void sourcesThatHaveChangedPlacesAreRefused() {
        try (Events events = new Events(folder, Events.checkpointsIn(folder), () -> {})) {
            events.session.execute("CREATE TABLE a (n INT) WITH ('connector' = 'datagen', 'number-of-rows' = '5')");
            events.session.execute("CREATE TABLE b (n INT) WITH ('connector' = 'datagen', 'number-of-rows' = '9')");
            events.insert("SELECT n FROM a UNION ALL SELECT n FROM b");

            assertThatThrownBy(() -> events.insert("SELECT n FROM b UNION ALL SELECT n FROM a"))
                    .hasMessageContainingAll("INCOMPATIBLE_JOB", "datagen a", "datagen b");
        }
    }

    @Test
    void anotherTimeZoneIsRefusedOnlyWhereAKeyMayDependOnIt() throws IOException {
        Map<String, String> tokyo = Map.of("spark.sql.session.timeZone", "Asia/Tokyo");
        String byHour = "SELECT hour(ts), count(*) FROM t GROUP BY 1";
        job.runHalfway(byHour, Map.of());
        assertThatThrownBy(() -> job.runToEnd(byHour, tokyo)).hasMessageContainingAll("INCOMPATIBLE_JOB", "Asia/Tokyo");

        Changelog other = fresh();
        other.runHalfway("SELECT count(*) FROM t", Map.of());
        other.runToEnd("SELECT count(*) FROM t", tokyo);
        assertThat(other.rows()).containsExactly("{4000}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT g, count(*) FROM (SELECT *, id % 3 AS g FROM t) ? GROUP BY g | "" | WHERE g + millis > 0
            SELECT g, count(*) FROM (SELECT g + 1 AS g FROM (SELECT id % 3 AS g FROM t) ?) GROUP BY g | "" | WHERE g < 9
            SELECT k, count(*) FROM t GROUP BY k ? | "" | HAVING count(*) > 0
            SELECT a.id, v FROM (SELECT id, ? AS v FROM t) a JOIN t b ON a.id = b.id + 50 | lower(k) | trim(k)
            SELECT s FROM (SELECT sum(id) OVER (PARTITION BY k ORDER BY ts) AS s FROM t) ? | LATERAL VIEW explode(array(s)) e | ""
            """)
    void aHarmlessEditIsTaken(String query, String before, String after) throws IOException {
        Changelog calm = fresh();
        calm.runToEnd(query.replace("?", after), Map.of());

        job.runHalfway(query.replace("?", before), Map.of("mullion.threads", "3"));
        job.runToEnd(query.replace("?", after), Map.of("mullion.threads", "3"));

        assertThat(job.rows()).isEqualTo(calm.rows());
    }

    /** Each query has one result for events whose ids are 3000 apart, if it still knows the first when the second comes. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT c FROM (SELECT count(*) AS c FROM t GROUP BY id % 3000) WHERE c = 2",
                "SELECT n FROM (SELECT rank() OVER (PARTITION BY id % 3000 ORDER BY id) AS n FROM t) WHERE n = 2",
                "SELECT c FROM (SELECT count(*) OVER (PARTITION BY id % 3000 ORDER BY ts) AS c FROM t) WHERE c = 2",
                "SELECT a.id FROM t a JOIN (SELECT * FROM t WHERE id >= 3000) b ON a.id + 3000 = b.id"
            })
    void storedStateLivesAsLongAsTheNewRunSays(String query) throws IOException {
        Changelog longer = fresh();
        longer.runHalfway(query, Map.of(TTL, "1 s"));
        job.runHalfway(query, Map.of(TTL, "1 h"));
        longer.clock.advance(1100);
        job.clock.advance(1100);

        longer.runToEnd(query, Map.of(TTL, "1 h"));
        job.runToEnd(query, Map.of(TTL, "1 ms"));

        assertThat(longer.rows()).hasSize(1000);
        assertThat(job.rows()).hasSizeLessThan(1000);
    }

    /** With a time to live, equal rows of an outer join are stored one by one, and without it they are counted. */
    @ParameterizedTest
    @CsvSource({"1 h, 0 s", "0 s, 1 h"})
    void aJoinKeepsItsEqualRowsWhenItsTimeToLiveComesOrGoes(String before, String after) throws IOException {
        String query =
                "SELECT c, b.id FROM (SELECT count(*) AS c FROM t GROUP BY id % 4) LEFT JOIN t b ON c = b.id % 1100";
        Changelog whole = fresh();
        whole.runToEnd(query, Map.of());

        job.runHalfway(query, Map.of(TTL, before));
        job.runToEnd(query, Map.of(TTL, after));

        assertThat(job.rows()).hasSize(12).isEqualTo(whole.rows());
    }

    private Changelog fresh() throws IOException {
        Events.write(folder.resolve("other"), false);
        return new Changelog(folder.resolve("other"));
    }
}
