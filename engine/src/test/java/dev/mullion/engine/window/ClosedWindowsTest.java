package dev.mullion.engine.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.aggregate.Aggregates;
import dev.mullion.engine.aggregate.Grouping;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.job.Runner;
import dev.mullion.engine.local.LocalRunner;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.source.StreamSource;
import dev.mullion.engine.watermark.WatermarkOperator;
import dev.mullion.planner.plan.TimeWindows;
import dev.mullion.planner.plan.WindowClock;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A stream in which each row has a new key must not fill the memory. */
class ClosedWindowsTest {
    private static final int ROWS = 400_000;
    private static final int MOST_HELD = 20_000;
    private static final Grouping BY_KEY =
            new Grouping(List.of(ScalarType.BIGINT), new int[] {0}, new Aggregates(List.of(), List.of()));

    private IntSupplier held = () -> 0;
    private int mostHeld;

    @Test
    void slidingWindowsAreFreed() {
        Node spans = step(
                events(0),
                SpanOperator.factory(new TimeWindows.Sliding(300, 100, 0), WindowClock.SPARK, 1, new int[] {0}));

        long results = run(
                spans,
                StreamSlideOperator.factory(BY_KEY, new TimeWindows.Sliding(300, 100, 0), WindowClock.SPARK),
                slide -> ((StreamSlideOperator) slide).held());

        assertThat(results).isEqualTo(3 * ROWS);
        assertThat(mostHeld).isBetween(1, MOST_HELD);
    }

    @Test
    void sessionsAreFreed() {
        assertThat(runSessions(events(0))).isEqualTo(ROWS);
        assertThat(mostHeld).isBetween(1, MOST_HELD);
    }

    @Test
    void theKeysOfLateRowsAreFreed() {
        assertThat(runSessions(events(2 * ROWS))).isEqualTo(1);
        assertThat(mostHeld).isBetween(1, MOST_HELD);
    }

    private long runSessions(Node events) {
        return run(
                events,
                StreamSessionOperator.factory(BY_KEY, WindowClock.SPARK, 1, 2),
                sessions -> ((StreamSessionOperator) sessions).held());
    }

    /** Rows of a key, a time and the end of a session. The time is the row's number, except in the first row. */
    private Node events(long firstTime) {
        StreamSource source = output -> {
            for (int from = 0; from < ROWS; from += 500) {
                long[] keys = LongStream.range(from, from + 500).toArray();
                long[] times = LongStream.of(keys)
                        .map(key -> key == 0 ? firstTime : key)
                        .toArray();
                long[] ends = LongStream.of(times).map(time -> time + 300).toArray();
                output.emit(new Batch(
                        500,
                        Stream.of(keys, times, ends)
                                .map(values -> new LongVector(500, values, null))
                                .toArray(Vector[]::new)));
                mostHeld = Math.max(mostHeld, held.getAsInt());
            }
        };
        return step(new Node.Listen(source), WatermarkOperator.factory(1, new int[] {0, 1, 2}, 0));
    }

    private long run(Node input, OperatorFactory factory, ToIntFunction<Operator> measure) {
        Node root = step(input, context -> {
            Operator instance = factory.create(context);
            held = () -> measure.applyAsInt(instance);
            return instance;
        });
        AtomicLong results = new AtomicLong();
        try (Runner runner = new LocalRunner()) {
            runner.run(new Job(root, Settings.DEFAULTS, false), batch -> results.addAndGet(batch.size()));
        }
        return results.get();
    }

    private static Node step(Node input, OperatorFactory factory) {
        return new Node.Apply("step", factory, List.of(new Node.Input(input, Exchange.GATHER)));
    }
}
