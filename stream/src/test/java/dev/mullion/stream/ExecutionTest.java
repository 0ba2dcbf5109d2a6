package dev.mullion.stream;

import static dev.mullion.stream.Jobs.environment;
import static dev.mullion.stream.Jobs.run;
import static dev.mullion.stream.Jobs.sink;
import static dev.mullion.stream.Jobs.timed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.stream.Jobs.Event;
import dev.mullion.stream.function.Collector;
import dev.mullion.stream.function.OpenContext;
import dev.mullion.stream.function.RichSinkFunction;
import dev.mullion.stream.function.SinkWriter;
import dev.mullion.stream.function.SourceFunction;
import dev.mullion.stream.source.DataGeneratorSource;
import dev.mullion.stream.source.RateLimiterStrategy;
import dev.mullion.stream.time.ManualClock;
import dev.mullion.stream.tuple.Tuple2;
import dev.mullion.stream.watermark.WatermarkStrategy;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("SameNameButDifferent") // Each function has its own Context, spelled as programs spell it.
@Timeout(60)
class ExecutionTest {
    private final StreamExecutionEnvironment env = environment();
    private final List<String> calls = new CopyOnWriteArrayList<>();

    /** Counts up until it is cancelled. */
    private final class Endless implements SourceFunction<Long> {
        final AtomicLong emitted = new AtomicLong();
        volatile Thread thread;

        @Override
        public void run(SourceContext<Long> context) {
            thread = Thread.currentThread();
            while (true) {
                context.collect(emitted.getAndIncrement());
            }
        }

        @Override
        public void cancel() {
            calls.add("cancel");
        }
    }

    private class Recording<T> extends RichSinkFunction<T> {
        @Override
        public void invoke(T value, Context context) {
            calls.add(context.timestamp() + " " + context.currentWatermark() + " " + context.currentProcessingTime());
        }

        @Override
        public void finish() {
            calls.add("finish");
        }

        @Override
        public void close() {
            calls.add("close");
        }
    }

    @Test
    void aJobRunsWhatWasDeclaredSinceTheLast() {
        env.fromData("a").map(calls::add);
        assertThat(env.execute("first").getJobName()).isEqualTo("first");
        assertThatThrownBy(env::execute).hasMessageContaining("nothing to execute");
        env.fromData("b").map(calls::add);
        JobClient job = env.executeAsync("second");
        assertThat(job.getJobExecutionResult().join().getJobName()).isEqualTo("second");
        assertThat(job.getJobStatus()).isCompletedWithValue(JobStatus.FINISHED);
        assertThat(calls).containsExactly("a", "b");
    }

    @Test
    void aSinkKnowsTheTimesAndIsFinished() {
        timed(env.setClock(new ManualClock(77)).fromData(new Event("a", 5, 0), new Event("a", 9, 0)), 0)
                .addSink(new Recording<Event>());
        env.execute();
        assertThat(calls).containsExactly("5 " + Long.MIN_VALUE + " 77", "9 4 77", "finish", "close");
    }

    @Test
    void aWriterIsFlushedAndClosed() {
        env.fromData("a", "b")
                .sinkTo(context -> new SinkWriter<>() {
                    @Override
                    public void write(String element, Context times) {
                        calls.add(context.getTaskInfo().getTaskName() + " " + element);
                    }

                    @Override
                    public void flush(boolean endOfInput) {
                        calls.add("flush " + endOfInput);
                    }

                    @Override
                    public void close() {
                        calls.add("close");
                    }
                })
                .name("out")
                .setParallelism(1);
        env.execute();
        assertThat(calls).containsExactly("out a", "out b", "flush true", "close");
    }

    @Test
    void printWritesLines() {
        PrintStream out = System.out;
        PrintStream err = System.err;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        DataStream<Tuple2<String, int[]>> stream = env.fromData(Tuple2.of("a", new int[] {1, 2}));
        stream.print();
        stream.print("hot");
        stream.printToErr();
        stream.printToErr("cold");
        try {
            System.setOut(new PrintStream(printed, false, UTF_8));
            System.setErr(new PrintStream(errors, false, UTF_8));
            env.execute();
        } finally {
            System.setOut(out);
            System.setErr(err);
        }
        assertThat(printed.toString(UTF_8).lines()).containsExactly("(a,[1, 2])", "hot> (a,[1, 2])");
        assertThat(errors.toString(UTF_8).lines()).containsExactly("(a,[1, 2])", "cold> (a,[1, 2])");
    }

    @Test
    void cancelStopsSourcesAndClosesFunctionsWithoutFinishingThem() throws InterruptedException {
        CountDownLatch running = new CountDownLatch(1);
        env.addSource(new Endless()).addSink(new Recording<Long>() {
            @Override
            public void invoke(Long value, Context context) {
                running.countDown();
            }
        });
        JobClient job = env.executeAsync();
        running.await();
        assertThat(job.getJobStatus()).isCompletedWithValue(JobStatus.RUNNING);
        job.cancel().join();
        assertThat(job.getJobStatus()).isCompletedWithValue(JobStatus.CANCELED);
        assertThat(calls).containsExactly("cancel", "close");
    }

    @Test
    void aSlowReaderSlowsTheSource() {
        Endless source = new Endless();
        try (CloseableIterator<Long> numbers = env.addSource(source).executeAndCollect()) {
            for (long expected = 0; expected < 200_000; expected++) {
                assertThat(numbers.next().longValue()).isEqualTo(expected);
                assertThat(source.emitted.get() - expected).isLessThan(40_000);
            }
        }
        assertThat(source.thread.isAlive()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aFailureStopsTheJobAndNamesItsOperator(int parallelism) {
        env.setParallelism(parallelism)
                .addSource(new Endless())
                .keyBy(n -> n)
                .map(n -> 1 / (n - 9000))
                .name("divide")
                .addSink(new Recording<Long>() {
                    @Override
                    public void invoke(Long value, Context context) {}
                });
        assertThatThrownBy(env::execute)
                .hasMessageContainingAll("'divide'", "/ by zero")
                .hasCauseInstanceOf(ArithmeticException.class);
        assertThat(calls).containsExactly("cancel", "close");
    }

    @Test
    void whatAnEarlierInstanceHasEmittedGoesOnWhenALaterOneFails() {
        StreamExecutionEnvironment parallel = StreamExecutionEnvironment.createLocalEnvironment(2);
        List<Long> received = new ArrayList<>();
        // One element becomes one batch, of which each instance of the map gets a half.
        parallel.fromData(2000L)
                .flatMap((Long count, Collector<Long> out) ->
                        LongStream.range(0, count).forEach(out::collect))
                .setParallelism(1)
                .map(number -> {
                    if (number == 1999) {
                        throw new ArithmeticException("the last");
                    }
                    return number;
                })
                .addSink(number -> received.add(number));
        assertThatThrownBy(parallel::execute).hasRootCauseInstanceOf(ArithmeticException.class);
        assertThat(received).isEqualTo(LongStream.range(0, 1000).boxed().toList());
    }

    @Test
    void aSourcesFailureComesAfterItsElements() {
        DataGeneratorSource<Long> failing =
                new DataGeneratorSource<>(n -> 6 / (2 - n), 9, RateLimiterStrategy.perSecond(1e9));
        try (CloseableIterator<Long> numbers = env.fromSource(failing, WatermarkStrategy.noWatermarks(), "sixths")
                .executeAndCollect()) {
            assertThat(List.of(numbers.next(), numbers.next())).containsExactly(3L, 6L);
            assertThatThrownBy(numbers::hasNext)
                    .hasMessageContaining("'sixths'")
                    .hasCauseInstanceOf(ArithmeticException.class);
        }
    }

    @Test
    void aFunctionThatFailsToOpenIsClosed() {
        List<Integer> others = sink(env.fromData(1));
        env.fromData(1)
                .addSink(new Recording<Integer>() {
                    @Override
                    public void open(OpenContext context) throws IOException {
                        throw new IOException("disk full");
                    }
                })
                .name("store");
        JobClient job = env.executeAsync();
        assertThatThrownBy(job.getJobExecutionResult()::join)
                .hasMessageContaining("'store'")
                .hasRootCauseMessage("disk full");
        assertThat(job.getJobStatus()).isCompletedWithValue(JobStatus.FAILED);
        assertThat(calls).containsExactly("close");
        assertThat(others).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anOperatorCannotMoveTheClock(boolean pushes) {
        ManualClock clock = new ManualClock();
        env.setClock(clock);
        DataStream<Long> moving = (pushes ? env.addSource(new Endless()) : env.fromData(1L)).map(n -> {
            clock.advance(1);
            return n;
        });
        assertThatThrownBy(() -> run(moving)).hasMessageContaining("cannot move the clock");
    }
}
