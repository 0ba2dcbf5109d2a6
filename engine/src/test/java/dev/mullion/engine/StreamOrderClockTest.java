package dev.mullion.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.Visits.Visit;
import dev.mullion.engine.build.JobBuilder;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.job.Runner;
import dev.mullion.engine.local.LocalRunner;
import dev.mullion.function.expression.BindContext;
import dev.mullion.planner.analyzer.Analyzer;
import dev.mullion.planner.analyzer.RuntimeMode;
import dev.mullion.planner.optimizer.Optimizer;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.Statement;
import dev.mullion.time.Zone;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** OVER and deduplication in processing time. Each row arrives {@code gap} seconds after the one before it. */
class StreamOrderClockTest {
    private static final Visits VISITS = new Visits(
            List.of(
                    new Visit(1, "a", null, 1),
                    new Visit(2, "a", null, 0),
                    new Visit(3, "b", null, 8),
                    new Visit(4, "b", null, 8),
                    new Visit(5, "a", null, 1),
                    new Visit(6, "b", null, 1)),
            null,
            0L);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ROWS 1 PRECEDING | 0 s | 1 1, 2 3, 3 3, 4 7, 5 7, 6 10
            RANGE INTERVAL '8' SECOND PRECEDING | 0 s | 1 3, 2 3, 3 3, 4 7, 5 5, 6 10
            ROWS UNBOUNDED PRECEDING | 0 s | 1 1, 2 3, 3 3, 4 7, 5 8, 6 13
            ROWS UNBOUNDED PRECEDING | 10 s | 1 1, 2 3, 3 3, 4 7, 5 5, 6 13
            """)
    void framesFollowTheClockAndIdlePartitionsExpire(String frame, String ttl, String expected) {
        String sql = "SELECT id, sum(id) OVER (PARTITION BY k ORDER BY proctime() %s) FROM visits".formatted(frame);

        assertThat(run(sql, ttl)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ASC | 0 s | 1, 3
            ASC | 10 s | 1, 3, 5
            DESC | 0 s | 1 true, 1 false, 2 true, 3 true, 3 false, 4 true, 2 false, 5 true, 4 false, 6 true
            DESC | 10 s | 1 true, 1 false, 2 true, 3 true, 3 false, 4 true, 5 true, 4 false, 6 true
            """)
    void deduplicationGoesByArrivalAndForgetsIdleKeys(String direction, String ttl, String expected) {
        String sql =
                "SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY k ORDER BY proctime() %s) AS rn FROM visits) WHERE rn = 1"
                        .formatted(direction);

        assertThat(run(sql, ttl)).isEqualTo(expected);
    }

    /** The rows in the order they come, with their signs if they have any. */
    private static String run(String sql, String ttl) {
        Settings settings = Queries.settings(1, 1).with(Settings.STATE_TTL, ttl).with(RuntimeMode.KEY, "streaming");
        Statement.Query query = (Statement.Query) SqlParser.parse(sql);
        Plan plan = new Analyzer(VISITS, new BindContext(settings, Zone.UTC, 0)).analyze(query.query());
        Job job = JobBuilder.build(Optimizer.optimize(plan, settings), settings);
        SteppedClock clock = new SteppedClock();
        StringJoiner rows = new StringJoiner(", ");
        try (Runner runner = new LocalRunner(clock)) {
            runner.run(new Job(paced(job.root(), clock), settings, job.updates()), batch -> {
                for (int row = 0; row < batch.size(); row++) {
                    StringJoiner text = new StringJoiner(" ");
                    for (Vector column : batch.columns()) {
                        text.add(String.valueOf(Values.get(column, row, ScalarType.BIGINT)));
                    }
                    rows.add(text.toString());
                }
            });
        }
        return rows.toString();
    }

    private static Node paced(Node node, SteppedClock clock) {
        if (node instanceof Node.Apply apply) {
            Node.Input input = apply.inputs().getFirst();
            return new Node.Apply(
                    apply.id(), apply.factory(), List.of(new Node.Input(paced(input.from(), clock), input.exchange())));
        }
        return new Node.Listen(output -> {
            for (Visit row : VISITS.rows()) {
                for (long tenths = 0; tenths < 10 * row.gap(); tenths++) {
                    clock.advance(100);
                }
                new Visits(List.of(row), null, 0L).stream(List.of(0, 1)).run(output);
            }
        });
    }
}
