package dev.mullion.engine;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Values;
import dev.mullion.engine.build.JobBuilder;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.Runner;
import dev.mullion.engine.local.LocalRunner;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.analyzer.Analyzer;
import dev.mullion.planner.catalog.Catalog;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.optimizer.Optimizer;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.Statement;
import dev.mullion.time.Zone;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Runs SQL over generated events, from text to rows. */
final class Queries implements Catalog {
    private Queries() {}

    /**
     * The table {@code e} in three pieces: a skewed key {@code k} with nulls, a string key {@code s}, a time {@code ts}
     * that is a little out of order, repeats, jumps and is sometimes null, and a value {@code v}.
     */
    static String withEvents(int rows, int keys, String query) {
        return """
                WITH n AS (SELECT id, id * 2654435761 %% 1000003 AS r FROM (
                    SELECT id FROM range(%1$d DIV 3) UNION ALL SELECT id FROM range(%1$d DIV 3, %1$d DIV 2)
                    UNION ALL SELECT id FROM range(%1$d DIV 2, %1$d))),
                e AS (SELECT id, CASE WHEN r %% 50 > 0 THEN r %% (1 + r %% %2$d) END AS k, concat('s', r %% 3) AS s,
                    CASE WHEN r %% 41 > 0 THEN timestamp_seconds(id - 100 + r %% 9 + id DIV 70 * 200) END AS ts,
                    CASE WHEN r %% 7 > 0 THEN r %% 100 END AS v FROM n)
                """.formatted(rows, keys) + query;
    }

    static List<String> rows(String sql) {
        return rows(sql, Settings.DEFAULTS, UnaryOperator.identity());
    }

    static List<String> rows(String sql, Settings settings, UnaryOperator<Job> change) {
        Plan plan = plan(sql, settings);
        List<Column> columns = plan.columns();
        List<String> rows = new ArrayList<>();
        try (Runner runner = new LocalRunner()) {
            runner.run(change.apply(JobBuilder.build(Optimizer.optimize(plan, settings), settings)), batch -> {
                for (int row = 0; row < batch.size(); row++) {
                    StringJoiner text = new StringJoiner(" ");
                    for (int i = 0; i < columns.size(); i++) {
                        text.add(String.valueOf(
                                Values.get(batch.column(i), row, columns.get(i).type())));
                    }
                    rows.add(text.toString());
                }
            });
        }
        return rows;
    }

    static Job job(String sql, Settings settings) {
        return JobBuilder.build(Optimizer.optimize(plan(sql, settings), settings), settings);
    }

    private static Plan plan(String sql, Settings settings) {
        Statement.Query query = (Statement.Query) SqlParser.parse(sql);
        return new Analyzer(new Queries(), new BindContext(settings, Zone.UTC, 0)).analyze(query.query());
    }

    static List<String> sorted(List<String> rows) {
        return rows.stream().sorted().toList();
    }

    static Settings settings(int batchSize, int threads) {
        return Settings.DEFAULTS.with(Settings.BATCH_SIZE, "" + batchSize).with(Settings.THREADS, "" + threads);
    }

    /** A query for each kind of operator and exchange. */
    static Stream<String> ofEveryOperator() {
        return Stream.of(
                "SELECT count(*), sum(v), min(s), first(v), count(DISTINCT k) FROM e",
                "SELECT k, s, count(*), avg(v), last(ts), collect_list(v) FROM e GROUP BY k, s",
                "SELECT id DIV 2, max(s), sum(v) FROM e GROUP BY 1",
                "SELECT window, k, count(*), max(v) FROM e GROUP BY window(ts, '1 minute'), k",
                "SELECT window, k, sum(v), count(DISTINCT s) FROM e GROUP BY window(ts, '50 seconds', '20 seconds'), k",
                "SELECT window, first(id) FROM e GROUP BY window(ts, '50 seconds', '20 seconds')",
                "SELECT session_window, k, s, sum(v), last(id) FROM e GROUP BY session_window(ts, '30 seconds'), k, s",
                "SELECT id, sum(v) OVER w, lag(v) OVER w, rank() OVER w FROM e WINDOW w AS (PARTITION BY k ORDER BY ts)",
                "SELECT id, s FROM e ORDER BY v DESC, s",
                "SELECT id FROM e ORDER BY v, ts DESC LIMIT 40 OFFSET 3",
                "SELECT id FROM e WHERE v > 50 LIMIT 60 OFFSET 9",
                "SELECT a.id, b.s FROM e a LEFT JOIN e b ON a.id = b.id * 2 AND a.v < b.v",
                "SELECT a.id, b.id FROM e a FULL JOIN e b ON a.ts = b.ts AND a.s <=> b.s AND a.v < b.v",
                "SELECT id FROM e a ANTI JOIN (SELECT k FROM e WHERE id < 20) b ON a.k = b.k");
    }

    @Override
    public Optional<View> view(List<String> name) {
        return Optional.empty();
    }

    @Override
    public List<String> viewNames() {
        return List.of();
    }

    @Override
    public boolean hasFormat(String format) {
        return false;
    }

    @Override
    public Table open(TableSpec spec) {
        throw new AssertionError(spec);
    }
}
