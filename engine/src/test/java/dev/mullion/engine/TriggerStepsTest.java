package dev.mullion.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.engine.job.Node;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.TriggerStep;
import dev.mullion.planner.stream.OutputMode;
import dev.mullion.planner.stream.OutputModeSteps;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The operators of Structured Streaming: their results, their snapshots and the size of their state. */
class TriggerStepsTest {
    private static final List<Feeds.Row> FEW = Feeds.generate(new Random(1), 600);
    private static final List<Feeds.Row> MANY = Feeds.generate(new Random(2), 30_000);

    private static BiFunction<Plan, Table, Plan> in(OutputMode mode) {
        return (plan, ends) -> OutputModeSteps.addTo(plan, mode, ends);
    }

    /** By all the columns, until the watermark has reached the first. */
    private static Plan deduplicated(Plan plan, Table ends) {
        Column time = plan.columns().getFirst();
        return new TriggerStep.Deduplicate(
                new TriggerStep.DropLate(plan, time), List.copyOf(plan.columns()), time, false);
    }

    private static List<String> run(
            String sql, List<Feeds.Row> rows, BiFunction<Plan, Table, Plan> steps, UnaryOperator<Node> change) {
        return Queries.sorted(Feeds.inTriggers(sql, rows, steps, change).rows());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            UPDATE   | SELECT k, count(DISTINCT v), first(d), collect_list(id) FROM a GROUP BY k
            UPDATE   | SELECT count(*), max(k) FROM a
            UPDATE   | SELECT ts, sum(v) FROM a GROUP BY ts
            UPDATE   | SELECT k, window.end, sum(v) FROM a GROUP BY k, window(ts, '6 seconds', '2 seconds')
            COMPLETE | SELECT k, window.end, sum(v) FROM a GROUP BY k, window(ts, '6 seconds')
            COMPLETE | SELECT k, session_window.end, sum(v) FROM a GROUP BY k, session_window(ts, '2 seconds')
            """)
    void aggregatesReachTheResultsOfBatchModeAndSurviveRestores(OutputMode mode, String sql) {
        List<String> straight = run(sql, FEW, in(mode), UnaryOperator.identity());
        assertThat(straight).containsAll(Feeds.inBatchMode(sql, FEW));
        assertThat(run(sql, FEW, in(mode), Restoring::wrap)).isEqualTo(straight);
    }

    @Test
    void updateModeLetsGoOfClosedWindows() {
        String sql = "SELECT k, window.end, count(*) FROM a GROUP BY k, window(ts, '1 second')";
        StateGauge gauge = new StateGauge();
        List<String> expected = Feeds.inBatchMode(sql, MANY);
        assertThat(expected).hasSizeGreaterThan(5000);
        assertThat(Set.copyOf(run(sql, MANY, in(OutputMode.UPDATE), gauge::wrap))
                        .containsAll(expected))
                .isTrue();
        assertThat(gauge.peakRows()).isBetween(1L, 200L);
    }

    @Test
    void deduplicationSurvivesRestoresAndLetsGoOfKeys() {
        String sql = "SELECT ts, k FROM a WHERE ts IS NOT NULL";
        String distinct = sql.replace("SELECT", "SELECT DISTINCT");
        assertThat(run(sql, FEW, TriggerStepsTest::deduplicated, Restoring::wrap))
                .isEqualTo(Queries.sorted(Feeds.inBatchMode(distinct, FEW)));
        StateGauge gauge = new StateGauge();
        assertThat(run(sql, MANY, TriggerStepsTest::deduplicated, gauge::wrap))
                .hasSizeGreaterThan(5000)
                .isEqualTo(Queries.sorted(Feeds.inBatchMode(distinct, MANY)));
        assertThat(gauge.peakRows()).isBetween(1L, 200L);
    }
}
