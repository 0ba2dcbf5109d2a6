package dev.mullion.fuzz;

import dev.mullion.DataTypes;
import dev.mullion.Session;
import dev.mullion.udf.UDF1;
import java.nio.file.Path;

/** A query for each kind of step with state, and in them an aggregate for each kind of accumulator. */
enum SqlJob implements StoredJob {
    TUMBLING("SELECT k, window_start, " + Calls.SUMS
            + " FROM TABLE(TUMBLE(TABLE n, DESCRIPTOR(ts), INTERVAL '5' SECOND))"
            + " GROUP BY k, window_start, window_end"),
    SLIDING("SELECT k, window_start, " + Calls.SKETCHES
            + " FROM TABLE(HOP(TABLE n, DESCRIPTOR(ts), INTERVAL '2' SECOND,"
            + " INTERVAL '5' SECOND)) GROUP BY k, window_start, window_end"),
    CUMULATING("SELECT k, window_start, count(*) FROM TABLE(CUMULATE(TABLE n, DESCRIPTOR(ts), INTERVAL '2' SECOND,"
            + " INTERVAL '10' SECOND)) GROUP BY k, window_start, window_end"),
    BY_CLOCK(
            "SELECT k, TUMBLE_START(pt, INTERVAL '1' HOUR), count(*) FROM n GROUP BY k, TUMBLE(pt, INTERVAL '1' HOUR)"),
    SESSIONS("SELECT k, SESSION_START(ts, INTERVAL '2' SECOND), " + Calls.CHOICES + " FROM n"
            + " GROUP BY k, SESSION(ts, INTERVAL '2' SECOND)"),
    OVER_ROWS("SELECT id, min(k) OVER w, count(DISTINCT id % 3) OVER w, lag(d) OVER (PARTITION BY k ORDER BY ts) FROM n"
            + " WINDOW w AS (PARTITION BY k ORDER BY ts ROWS BETWEEN 3 PRECEDING AND CURRENT ROW)"),
    OVER_RANGE("SELECT id, avg(d) OVER (PARTITION BY k ORDER BY ts RANGE BETWEEN INTERVAL '2' SECOND PRECEDING"
            + " AND CURRENT ROW) FROM n"),
    OVER_ALL("SELECT id, rank() OVER w, count(DISTINCT id % 3) OVER w, max(d) OVER w FROM n"
            + " WINDOW w AS (PARTITION BY k ORDER BY ts)"),
    ORDERED("SELECT id, k, rand(1) FROM n ORDER BY ts"),
    LIMITED("SELECT id FROM n LIMIT 100 OFFSET 5"),
    TOP_N("SELECT * FROM (SELECT k, d, rank() OVER (PARTITION BY k ORDER BY id % 7) AS r FROM n) WHERE r <= 3"),
    TOP_GROUPS("SELECT id % 9, count(*) AS c FROM n GROUP BY 1 ORDER BY c DESC LIMIT 3"),
    WINDOW_TOP_N(
            "SELECT * FROM (SELECT id, k, row_number() OVER (PARTITION BY window_start, window_end ORDER BY d) AS r"
                    + " FROM TABLE(TUMBLE(TABLE n, DESCRIPTOR(ts), INTERVAL '5' SECOND))) WHERE r <= 2"),
    GROUPS("SELECT k, " + Calls.CHOICES + " FROM n GROUP BY k"),
    GROUPS_OF_GROUPS("SELECT c % 2, count(*), try_avg(c), max(k), count(DISTINCT k), collect_list(k)"
            + " FROM (SELECT k, count(*) AS c FROM n GROUP BY k, id % 4) GROUP BY 1"),
    JOIN("SELECT a.k, b.d FROM n a FULL JOIN n b ON a.id = b.id + 50"),
    JOIN_OF_GROUPS("SELECT a.c, b.c AS e FROM (SELECT count(*) AS c FROM n GROUP BY k) a"
            + " LEFT JOIN (SELECT count(*) AS c FROM n GROUP BY id % 4) b ON a.c = b.c"),
    INTERVAL_JOIN(
            "SELECT a.id, b.d FROM n a LEFT JOIN n b ON a.k = b.k AND b.ts BETWEEN a.ts AND a.ts + INTERVAL '1' SECOND"),
    WINDOW_JOIN("WITH w AS (FROM TABLE(TUMBLE(TABLE n, DESCRIPTOR(ts), INTERVAL '5' SECOND))) SELECT a.id, b.d FROM w a"
            + " JOIN w b ON a.k = b.k AND a.window_start = b.window_start AND a.window_end = b.window_end");

    private static final String NUMBERS = """
            CREATE TABLE numbers (id BIGINT, k AS concat('key', id * 7 %% 3), d AS CAST(id / 8 AS DECIMAL(9, 2)),
                pt AS PROCTIME(), ts AS TO_TIMESTAMP_LTZ(id * 130 - id %% 5 * 100, 3),
                WATERMARK FOR ts AS ts - INTERVAL '1' SECOND)
            WITH ('connector' = 'datagen', 'rows-per-second' = '1000000', 'fields.id.kind' = 'sequence',
                'fields.id.start' = '1', 'fields.id.end' = '%d')""".formatted(EVENTS);

    private final String query;

    private static final class Calls {
        static final String SUMS = "count(*), try_sum(id), try_avg(d), try_sum(CAST(d AS DECIMAL(30, 2))), stddev(id),"
                + " corr(id, d), skewness(id), bit_xor(id), min(k), max(d), count(DISTINCT id % 3), median(id)";
        static final String SKETCHES = "approx_count_distinct(id), percentile_approx(d, 0.5), histogram_numeric(d, 3),"
                + " mode(k), approx_top_k(id % 3), hll_sketch_estimate(hll_sketch_agg(id)),"
                + " count_min_sketch(id, 0.5D, 0.5D, 1), schema_of_variant_agg(parse_json(string(id)))";
        static final String CHOICES =
                "first(named_struct('a', array(id), 'm', map(k, d))), max_by(k, d), max(array(k)),"
                        + " collect_set(id % 3), listagg(k) FILTER (WHERE id % 9 = 0)";
    }

    SqlJob(String query) {
        this.query = query;
    }

    @Override
    public void run(Path checkpoints, Runnable eachEvent, Runnable eachResult) {
        try (Session session = Campaign.session()
                .config("spark.sql.session.timeZone", "Europe/Berlin")
                .config("mullion.batch.size", "16")
                .config("execution.runtime-mode", "streaming")
                .config("execution.checkpointing.dir", checkpoints.toString())
                .config("execution.checkpointing.interval", "1 h")
                .create()) {
            session.udf().register("event", passing(eachEvent), DataTypes.BooleanType);
            session.udf().register("result", passing(eachResult), DataTypes.BooleanType);
            session.execute(NUMBERS);
            session.execute("CREATE TEMP VIEW n AS SELECT * FROM numbers WHERE event(string(id))");
            session.execute("CREATE TABLE results (seen BOOLEAN) WITH ('connector' = 'blackhole')");
            session.execute("INSERT INTO results SELECT result(CAST(struct(*) AS STRING)) FROM (" + query + ")");
        }
    }

    private static UDF1<String, Boolean> passing(Runnable action) {
        return text -> {
            action.run();
            return true;
        };
    }
}
