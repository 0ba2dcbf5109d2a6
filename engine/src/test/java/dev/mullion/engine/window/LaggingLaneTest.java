package dev.mullion.engine.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.engine.aggregate.Aggregates;
import dev.mullion.engine.aggregate.Grouping;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.JobReport;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.job.Runner;
import dev.mullion.engine.local.LocalRunner;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.Reducible;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.planner.plan.TimeWindows;
import dev.mullion.planner.plan.WindowClock;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On a cluster, the watermark behind an exchange can be ahead of that under which a lane has judged its rows. */
class LaggingLaneTest {
    private static final Grouping BY_KEY =
            new Grouping(List.of(ScalarType.BIGINT), new int[] {0}, new Aggregates(List.of(), List.of()));

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWindowThatHasClosedIsNotGivenAgainAndItsRowsAreCounted(boolean reduces) {
        Node rows = new Node.Listen(output -> {
            output.emit(Batch.ofWatermark(60));
            output.emit(new Batch(5, longs(7, 7, 7, 7, 7), longs(50, 50, -60, -60, -60)));
        });
        Node spans = step(
                rows, SpanOperator.factory(new TimeWindows.Sliding(300, 100, 0), WindowClock.SPARK, 1, new int[] {0}));
        Reducible slide = (Reducible)
                StreamSlideOperator.factory(BY_KEY, new TimeWindows.Sliding(300, 100, 0), WindowClock.SPARK);
        Node sent = reduces ? step(spans, slide.reducer()) : spans;
        Node root = step(step(sent, context -> new Ahead()), reduces ? slide.merger() : slide);

        List<Object> ends = new ArrayList<>();
        try (Runner runner = new LocalRunner()) {
            JobReport report = runner.run(new Job(root, Settings.DEFAULTS, false), batch -> {
                for (int row = 0; row < batch.size(); row++) {
                    ends.add(Values.get(batch.column(1), row, ScalarType.BIGINT));
                }
            });
            assertThat(report.lateRows()).isEqualTo(3);
        }
        assertThat(ends).containsExactly(300L);
    }

    private static LongVector longs(long... values) {
        return new LongVector(values.length, values, null);
    }

    private static Node step(Node input, OperatorFactory factory) {
        return new Node.Apply("step", factory, List.of(new Node.Input(input, Exchange.GATHER)));
    }

    /** Stands for the other lanes, which have taken the watermark to 260. */
    private static final class Ahead implements Operator {
        private Batch due;

        @Override
        public void push(int input, Batch batch) {
            due = batch;
        }

        @Override
        public long watermark(long watermark) {
            return Math.max(watermark, 260);
        }

        @Override
        public Batch poll() {
            Batch batch = due;
            due = null;
            return batch;
        }

        @Override
        public void snapshot(StateWriter state) {}

        @Override
        public void restore(Batch state) {}
    }
}
