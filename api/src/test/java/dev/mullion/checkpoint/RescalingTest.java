package dev.mullion.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.error.Notices;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A job that is stopped again and again, and goes on with other threads, comes to the table of an undisturbed one. */
@Timeout(120)
class RescalingTest {
    private static final String WINDOWS = "(SELECT * FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '5' SECOND)))";
    private static final String COUNTS =
            "(SELECT id % 50 AS g, count(*) AS c, max(k) AS m, sum(id) AS s FROM t GROUP BY 1)";
    private static final String AGGREGATES = """
            sum(CAST(id AS DECIMAL(30, 4))), avg(CAST(id AS DECIMAL(10, 2))), max(struct(id % 9, array(k))),
            min(CAST(k AS BINARY)), sort_array(collect_set(id % 5)), size(collect_list(map(k, id))), median(id),
            percentile(id, 0.3), approx_count_distinct(id), max_by(k, id), bit_xor(id), bool_or(id % 97 = 0),
            round(corr(id, millis), 6), round(skewness(id), 6), count(DISTINCT k, id % 3) FILTER (WHERE id > 9),
            hll_sketch_estimate(hll_sketch_agg(id % 40)), sum(make_dt_interval(0, 0, 0, id)), mode(id % 3, true)""";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT k, " + AGGREGATES + " FROM t GROUP BY k",
                "SELECT id % 2, " + AGGREGATES + " FROM t GROUP BY id % 2, TUMBLE(ts, INTERVAL '40' SECOND)",
                "SELECT k, " + AGGREGATES + " FROM t GROUP BY k, SESSION(ts, INTERVAL '3' SECOND)",
                "SELECT id % 3, " + AGGREGATES + " FROM (SELECT max(id) AS id, max(k) AS k, max(millis) AS millis"
                        + " FROM t GROUP BY id % 60) GROUP BY id % 3",
                "SELECT k, first(id), last(id), listagg(id % 2), approx_percentile(id, 0.5), any_value(millis),"
                        + " histogram_numeric(id, 3), hex(count_min_sketch(id, 0.5d, 0.5d, 1)), approx_top_k(id % 4, 2)"
                        + " FROM t GROUP BY k",
                "SELECT count(*), max(k), count(DISTINCT id % 11) FROM t",
                "SELECT DISTINCT array(id % 7), struct(k), nullif(id % 3, 0), CAST(id % 2 AS DECIMAL(30, 2)) FROM t",
                "SELECT (id % 3 - 1) * 0d, id % 2 = 0, to_date(ts), CAST(id % 4 AS FLOAT), count(*) FROM t GROUP BY ALL",
                "SELECT k, id % 2, count(*) FROM t GROUP BY ROLLUP(k, id % 2)",
                "SELECT c, count(*), min(s) FROM " + COUNTS + " GROUP BY c",
                "SELECT * FROM (SELECT id, k, row_number() OVER (PARTITION BY k ORDER BY id % 17) n FROM t) WHERE n <= 3",
                "SELECT * FROM (SELECT id, k, rank() OVER (PARTITION BY k ORDER BY id % 90) n FROM t) WHERE n <= 3",
                "SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY g % 4 ORDER BY s DESC) n FROM " + COUNTS
                        + ") WHERE n BETWEEN 2 AND 4",
                "SELECT * FROM " + COUNTS + " ORDER BY s LIMIT 5 OFFSET 2",
                "SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY k ORDER BY ts DESC) n FROM t) WHERE n = 1",
                "SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY id % 900 ORDER BY ts) n FROM t) WHERE n = 1",
                "SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY id % 900 ORDER BY proctime()) n FROM t)"
                        + " WHERE n = 1",
                "SELECT id, lag(k, 2) OVER w, max(k) OVER w, sum(CAST(id AS DECIMAL(30, 2))) OVER w,"
                        + " count(DISTINCT id % 9) OVER w FROM t WINDOW w AS (PARTITION BY id % 13 ORDER BY ts)",
                "SELECT a.id AS x, b.id AS y FROM t a FULL JOIN t b ON CAST(a.id AS INT) = b.id * 2 + 1500",
                "SELECT t.id, c FROM (SELECT * FROM t WHERE id % 40 < 2) t LEFT JOIN " + COUNTS + " ON id % 70 = g",
                "SELECT id FROM t WHERE id NOT IN (SELECT id * 2 FROM t WHERE id % 3 = 0) AND id % 5 = 0",
                "SELECT id % 900 FROM t WHERE id % 4 = 0 EXCEPT SELECT id % 1200 FROM t WHERE id % 7 = 0",
                "SELECT id FROM (SELECT * FROM t LIMIT 50) JOIN range(40) USING (id) UNION ALL SELECT id FROM t",
                "SELECT t.id AS x, r.id AS y FROM t FULL JOIN range(3000, 5000, 3) r ON t.id = r.id",
                "SELECT a.id AS x, b.id AS y FROM " + WINDOWS + " a FULL JOIN " + WINDOWS + " b ON a.id = b.id + 30"
                        + " AND a.window_start = b.window_start AND a.window_end = b.window_end",
                "SELECT a.id AS x, b.id AS y FROM (SELECT * FROM t LIMIT 500) a FULL JOIN t b ON a.id = b.id * 2",
                "SELECT count(DISTINCT uuid()), count(DISTINCT rand()), count(DISTINCT monotonically_increasing_id()),"
                        + " max(rand(3)), max(current_timestamp()) > TIMESTAMP '2020-01-01' FROM t",
                "SELECT sum(c) FROM (SELECT count(*) AS c FROM (SELECT *, proctime() AS p FROM t)"
                        + " GROUP BY k, TUMBLE(p, INTERVAL '0.02' SECOND))",
                "SELECT sum(c) FROM (SELECT k, count(*) AS c FROM (SELECT *, proctime() AS p FROM t)"
                        + " GROUP BY k, TUMBLE(p, INTERVAL '0.02' SECOND))"
                        + " JOIN (SELECT concat('key', id) AS k FROM range(10)) USING (k)"
            })
    void comesToTheSameTable(String query) throws IOException {
        Events.write(folder.resolve("calm"), false);
        Events.write(folder.resolve("rough"), false);
        Changelog calm = new Changelog(folder.resolve("calm"));
        calm.runToEnd(query, Map.of());
        assertThat(calm.rows()).isNotEmpty();

        Changelog rough = new Changelog(folder.resolve("rough"));
        Random random = new Random(query.hashCode());
        int stops = 0;
        while (!rough.run(query, Map.of("mullion.threads", "" + (1 + random.nextInt(5))), 600 + random.nextInt(900))) {
            stops++;
            rough.forgetWithoutCheckpoint();
        }
        assertThat(stops).isPositive();
        assertThat(rough.rows()).containsExactlyInAnyOrderElementsOf(calm.rows());

        try (Notices.Diversion ignored = Notices.divert(notice -> {})) {
            rough.runToEnd(query, Map.of());
        }
        assertThat(rough.rows()).isEqualTo(calm.rows());
    }
}
