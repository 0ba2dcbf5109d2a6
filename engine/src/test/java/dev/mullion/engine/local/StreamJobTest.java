package dev.mullion.engine.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.engine.SteppedClock;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.job.Runner;
import dev.mullion.engine.operator.LimitOperator;
import dev.mullion.engine.operator.MapOperator;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.engine.source.StreamSource;
import dev.mullion.engine.watermark.WatermarkOperator;
import dev.mullion.function.expression.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StreamJobTest {
    private static final Column TIME = Column.fresh("time", ScalarType.BIGINT, false);

    /** Each row as its time and the watermark that it was handled under. */
    private final List<String> seen = Collections.synchronizedList(new ArrayList<>());

    private final AtomicInteger closed = new AtomicInteger();

    @ParameterizedTest
    @CsvSource({"1,1", "7,3", "4096,1", "4096,4"})
    void eachRowMeetsTheWatermarkOfTheRowsBeforeIt(int batchSize, int threads) {
        long[] times = new Random(1).longs(5000, 0, 50).toArray();
        Arrays.setAll(times, row -> times[row] + row);
        List<String> expected = new ArrayList<>();
        long highest = Operator.NO_WATERMARK;
        for (long time : times) {
            expected.add(time + " under " + highest);
            highest = Math.max(highest, time);
        }
        Node spread =
                step(watermarked(source(times)), Exchange.SPREAD, MapOperator.project(List.of(TIME), List.of(TIME)));

        run(step(spread, Exchange.byKey(0), context -> new Recorder()), batchSize, threads);

        assertThat(seen.stream().sorted().toList())
                .isEqualTo(expected.stream().sorted().toList());
    }

    @Test
    void aUnionWaitsForItsSlowestStreamUnlessThatIsIdle() {
        CountDownLatch slowSpoke = new CountDownLatch(1);
        CountDownLatch fastSpoke = new CountDownLatch(1);
        CountDownLatch slowIdle = new CountDownLatch(1);
        CountDownLatch fastDone = new CountDownLatch(1);
        StreamSource slow = output -> {
            output.emit(batch(5));
            slowSpoke.countDown();
            fastSpoke.await();
            output.markIdle();
            slowIdle.countDown();
            fastDone.await();
        };
        StreamSource fast = output -> {
            slowSpoke.await();
            output.emit(batch(100, 101));
            fastSpoke.countDown();
            slowIdle.await();
            output.emit(batch(102));
            fastDone.countDown();
        };
        Node union = new Node.Concat(List.of(watermarked(slow), watermarked(fast)));

        run(step(union, Exchange.GATHER, context -> new Recorder()), 8, 2);

        assertThat(seen).endsWith("101 under 5", "102 under 101");
    }

    @Test
    void theEndOfOneStreamDoesNotEndAnIdleOne() {
        CountDownLatch wentIdle = new CountDownLatch(1);
        CountDownLatch otherEnded = new CountDownLatch(1);
        StreamSource resting = output -> {
            output.emit(batch(5));
            output.markIdle();
            wentIdle.countDown();
            otherEnded.await();
            output.emit(batch(200));
        };
        StreamSource ending = output -> {
            wentIdle.await();
            output.emit(batch(100));
        };
        Node projected = step(watermarked(ending), Exchange.FORWARD, MapOperator.project(List.of(TIME), List.of(TIME)));
        Node watched = step(projected, Exchange.FORWARD, context -> new Recorder() {
            @Override
            public void endOfInput(int input) {
                otherEnded.countDown();
            }
        });
        Node union = new Node.Concat(List.of(watermarked(resting), projected, watched));

        run(step(union, Exchange.GATHER, context -> new Recorder()), 8, 2);

        assertThat(seen).endsWith("200 under 100");
    }

    @Test
    void aTimerDoesNotMakeAnIdleStreamHoldOthersBack() {
        CountDownLatch wentIdle = new CountDownLatch(1);
        CountDownLatch otherDone = new CountDownLatch(1);
        StreamSource resting = output -> {
            output.markIdle();
            wentIdle.countDown();
            otherDone.await();
        };
        StreamSource busy = output -> {
            wentIdle.await();
            output.emit(batch(100));
            output.emit(batch(101));
            output.emit(batch(102));
            otherDone.countDown();
        };
        Node timed = step(watermarked(resting), Exchange.FORWARD, context -> new Recorder() {
            private boolean fired;
            private @Nullable Batch due;

            @Override
            public long nextTimer() {
                return fired || seen.isEmpty() ? Clock.NEVER : 0;
            }

            @Override
            public void onTime(long now) {
                fired = true;
                due = batch(7);
            }

            @Override
            public @Nullable Batch poll() {
                Batch batch = due;
                due = null;
                return batch;
            }
        });
        Node union = new Node.Concat(List.of(timed, watermarked(busy)));

        run(step(union, Exchange.GATHER, context -> new Recorder()), 8, 2);

        assertThat(seen).endsWith("7 under 100", "101 under 100", "102 under 101");
    }

    @Test
    void aSlowStepDoesNotMakeItsSourceIdle() {
        CountDownLatch aheadSpoke = new CountDownLatch(1);
        CountDownLatch behindDone = new CountDownLatch(1);
        StreamSource ahead = output -> {
            output.emit(batch(100));
            aheadSpoke.countDown();
            behindDone.await();
        };
        StreamSource behind = output -> {
            aheadSpoke.await();
            output.emit(batch(5));
            output.emit(batch(6));
            behindDone.countDown();
        };
        Node mayIdle = step(new Node.Listen(behind), Exchange.FORWARD, WatermarkOperator.factory(0, new int[] {0}, 10));
        Node union = new Node.Concat(List.of(watermarked(ahead), mayIdle));
        SteppedClock clock = new SteppedClock();
        Node slow = step(union, Exchange.GATHER, context -> new Recorder() {
            @Override
            public void push(int input, Batch batch) {
                super.push(input, batch);
                clock.skip(seen.size() == 2 ? 1000 : 0);
            }
        });

        try (Runner runner = new LocalRunner(clock)) {
            runner.run(new Job(slow, Settings.DEFAULTS, false), batch -> {});
        }

        assertThat(seen).endsWith("6 under 5");
    }

    @Test
    void aLimitEndsAnEndlessSource() {
        StreamSource endless = output -> {
            while (true) {
                output.emit(batch(1, 2));
            }
        };
        Node limited = step(new Node.Listen(endless), Exchange.GATHER, LimitOperator.factory(0, 5));

        run(step(limited, Exchange.FORWARD, context -> new Recorder()), 8, 2);

        assertThat(seen).hasSize(5);
    }

    @Test
    void aFailingSourceStopsTheOthersAndClosesTheOperators() {
        StreamSource waiting = output -> new CountDownLatch(1).await();
        StreamSource failing = output -> {
            throw new IllegalStateException("broken");
        };
        Node union = new Node.Concat(List.of(new Node.Listen(waiting), new Node.Listen(failing)));

        assertThatThrownBy(() -> run(step(union, Exchange.GATHER, context -> new Recorder()), 8, 2))
                .hasMessage("broken");
        assertThat(closed).hasValue(1);
    }

    @Test
    void anInterruptWhileTheJobEndsLeavesNoSourceBehind() {
        Thread caller = Thread.currentThread();
        AtomicInteger closedMeanwhile = new AtomicInteger(-1);
        StreamSource lingering = output -> {
            assertThatThrownBy(new CountDownLatch(1)::await).isInstanceOf(InterruptedException.class);
            caller.interrupt();
            while (closed.get() == 0 && (caller.isInterrupted() || caller.getState() != Thread.State.WAITING)) {
                Thread.sleep(1);
            }
            closedMeanwhile.set(closed.get());
        };
        StreamSource failing = output -> {
            throw new IllegalStateException("broken");
        };
        Node union = new Node.Concat(List.of(new Node.Listen(lingering), new Node.Listen(failing)));
        assertThatThrownBy(() -> run(step(union, Exchange.GATHER, context -> new Recorder()), 8, 2))
                .hasMessage("broken");
        assertThat(Thread.interrupted()).isTrue();
        assertThat(closedMeanwhile).hasValue(0);
    }

    private static StreamSource source(long... times) {
        return output -> {
            for (int from = 0; from < times.length; from += output.batchSize()) {
                output.emit(batch(Arrays.copyOfRange(times, from, Math.min(times.length, from + output.batchSize()))));
            }
        };
    }

    private static Batch batch(long... times) {
        return new Batch(times.length, new LongVector(times.length, times, null));
    }

    private static Node watermarked(StreamSource source) {
        return step(new Node.Listen(source), Exchange.FORWARD, WatermarkOperator.factory(0, new int[] {0}, 0));
    }

    private static Node step(Node input, Exchange exchange, OperatorFactory factory) {
        return new Node.Apply("step", factory, List.of(new Node.Input(input, exchange)));
    }

    private static void run(Node root, int batchSize, int threads) {
        Settings settings =
                Settings.DEFAULTS.with(Settings.BATCH_SIZE, "" + batchSize).with(Settings.THREADS, "" + threads);
        try (Runner runner = new LocalRunner()) {
            runner.run(new Job(root, settings, false), batch -> {});
        }
    }

    private class Recorder implements Operator {
        private long current = NO_WATERMARK;

        @Override
        public void push(int input, Batch batch) {
            long[] watermarks = batch.steps().perRow(current, batch.size());
            for (int row = 0; row < batch.size(); row++) {
                seen.add(Values.get(batch.column(0), row, ScalarType.BIGINT) + " under " + watermarks[row]);
            }
        }

        @Override
        public long watermark(long watermark) {
            current = watermark;
            return watermark;
        }

        @Override
        public @Nullable Batch poll() {
            return null;
        }

        @Override
        public void snapshot(StateWriter state) {}

        @Override
        public void restore(Batch state) {}

        @Override
        public void close() {
            closed.incrementAndGet();
        }
    }
}
