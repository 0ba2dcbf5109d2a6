package dev.mullion.stream.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.stream.CheckpointingOptions;
import dev.mullion.stream.Configuration;
import dev.mullion.stream.DataStream;
import dev.mullion.stream.ExternalizedCheckpointRetention;
import dev.mullion.stream.JobClient;
import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.function.CheckpointListener;
import dev.mullion.stream.function.CheckpointedFunction;
import dev.mullion.stream.function.Collector;
import dev.mullion.stream.function.FunctionInitializationContext;
import dev.mullion.stream.function.FunctionSnapshotContext;
import dev.mullion.stream.function.KeyedProcessFunction;
import dev.mullion.stream.function.OpenContext;
import dev.mullion.stream.function.RichMapFunction;
import dev.mullion.stream.function.SinkWriter;
import dev.mullion.stream.function.SourceFunction;
import dev.mullion.stream.source.ManualSource;
import dev.mullion.stream.state.ListState;
import dev.mullion.stream.state.ListStateDescriptor;
import dev.mullion.stream.state.StateTtlConfig;
import dev.mullion.stream.state.ValueState;
import dev.mullion.stream.state.ValueStateDescriptor;
import dev.mullion.stream.time.ManualClock;
import dev.mullion.stream.window.TumblingEventTimeWindows;
import dev.mullion.stream.window.TumblingProcessingTimeWindows;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class CheckpointRulesTest {
    private static final AtomicInteger SALT = new AtomicInteger();

    @TempDir
    Path folder;

    private record Restless(long id) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Restless same && same.id == id;
        }

        @Override
        public int hashCode() {
            return 31 * Long.hashCode(id) + SALT.get();
        }
    }

    private record Connected(Thread thread) {}

    /** Remembers a key for a minute, and says just before and at the end of that whether it still does. */
    private static final class Memory extends KeyedProcessFunction<String, String, String> {
        private static final long serialVersionUID = 1;
        private transient ValueState<Long> seen;

        @Override
        public void open(OpenContext context) {
            ValueStateDescriptor<Long> descriptor = new ValueStateDescriptor<>("seen");
            descriptor.enableTimeToLive(
                    StateTtlConfig.newBuilder(Duration.ofMinutes(1)).build());
            seen = getRuntimeContext().getState(descriptor);
        }

        @Override
        public void processElement(String key, Context context, Collector<String> out) throws Exception {
            seen.update(context.timerService().currentProcessingTime());
            context.timerService().registerProcessingTimeTimer(seen.value() + 59_999);
            context.timerService().registerProcessingTimeTimer(seen.value() + 60_000);
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<String> out) throws Exception {
            out.collect(context.getCurrentKey() + (seen.value() == null ? " forgotten" : " known"));
        }
    }

    /** Lists its elements, and tells what it started with. */
    private static final class Listing extends RichMapFunction<Long, String> implements CheckpointedFunction {
        private static final long serialVersionUID = 1;
        static final List<Long> RESTORED = new CopyOnWriteArrayList<>();
        static final List<Boolean> STARTS = new CopyOnWriteArrayList<>();
        private transient ListState<Long> items;

        @Override
        public void initializeState(FunctionInitializationContext context) throws Exception {
            items = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("items"));
            STARTS.add(context.isRestored());
        }

        @Override
        public void open(OpenContext context) throws Exception {
            items.get().forEach(RESTORED::add);
        }

        @Override
        public String map(Long number) throws Exception {
            items.add(number);
            return "";
        }

        @Override
        public void snapshotState(FunctionSnapshotContext context) {}
    }

    /** Gives nothing, and notes what it is told. */
    private static class Quiet implements SourceFunction<Long>, CheckpointedFunction, CheckpointListener {
        private static final long serialVersionUID = 1;
        final transient List<String> calls = new CopyOnWriteArrayList<>();
        final transient CountDownLatch completions = new CountDownLatch(2);
        private transient Object lock;

        @Override
        public void initializeState(FunctionInitializationContext context) {
            calls.add("restored " + context.isRestored());
        }

        @Override
        public void run(SourceContext<Long> context) throws InterruptedException {
            lock = context.getCheckpointLock();
            new CountDownLatch(1).await();
        }

        @Override
        public void snapshotState(FunctionSnapshotContext context) throws IOException {
            calls.add("snapshot " + context.getCheckpointId()
                    + (lock == null || Thread.holdsLock(lock) ? "" : " unlocked"));
        }

        @Override
        public void notifyCheckpointComplete(long id) {
            calls.add("complete " + id);
            completions.countDown();
        }

        @Override
        public void cancel() {}
    }

    @Test
    void clockTimersWindowsAndTimesToLiveGoOn() {
        ManualClock clock = new ManualClock();
        List<String> lines = new CopyOnWriteArrayList<>();
        for (int run = 1; run <= 2; run++) {
            StreamExecutionEnvironment env =
                    Disturbance.checkpointedIn(folder, run).setClock(clock);
            ManualSource<String> source = new ManualSource<>();
            DataStream<String> keys = env.addSource(source);
            keys.keyBy(key -> key)
                    .process(new Memory())
                    .union(keys.keyBy(key -> key)
                            .window(TumblingProcessingTimeWindows.of(Duration.ofMinutes(1)))
                            .reduce(String::concat))
                    .addSink(lines::add);
            JobClient job = env.executeAsync();
            source.send("a");
            if (run == 2) {
                source.send("b");
            }
            clock.advance(Duration.ofSeconds(run == 1 ? 20 : 100));
            job.cancel().join();
        }

        // The second "a" renews the state, which so outlives the first two timers.
        assertThat(lines)
                .containsExactlyInAnyOrder(
                        "aa", "b", "a known", "a known", "a known", "a forgotten", "b known", "b forgotten");
    }

    @Test
    void anEventFarInTheFutureMakesNoOtherLateBeforeOrAfterARestart() {
        Disturbance.Job job = (env, disturbance) -> disturbance
                .of(env.fromSequence(0, Event.COUNT - 1))
                .map(id -> new Event(1, "all", id == 10 ? Long.MAX_VALUE / 2 : 100 * id))
                .assignTimestampsAndWatermarks(Event.TIMES)
                .keyBy(Event::key)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(100)))
                .reduce(Event::plus)
                .map(sum -> String.valueOf(sum.id()));

        assertThat(Disturbance.disturbed(job, folder, 1)).containsExactly("1", "1000", "1000", "999");
    }

    @Test
    void operatorListsAreDealtOutAtAnotherParallelism() {
        Listing.RESTORED.clear();
        for (int parallelism : new int[] {2, 5}) {
            Listing.STARTS.clear();
            ManualClock clock = new ManualClock();
            StreamExecutionEnvironment env =
                    Disturbance.checkpointedIn(folder, parallelism).setClock(clock);
            ManualSource<Long> source = new ManualSource<>();
            env.addSource(source).map(new Listing());
            JobClient job = env.executeAsync();
            LongStream.range(0, 100).forEach(source::send);
            clock.advance(Duration.ofMillis(1));
            job.cancel().join();
            assertThat(Listing.STARTS).hasSize(parallelism).containsOnly(parallelism == 5);
        }

        assertThat(Listing.RESTORED)
                .containsExactlyInAnyOrderElementsOf(
                        LongStream.range(0, 100).boxed().toList());
    }

    @Test
    void aSourceHearsOfEachCheckpointUnderItsLock() throws InterruptedException {
        Quiet source = new Quiet();
        StreamExecutionEnvironment env = Disturbance.checkpointedIn(folder, 1);
        env.addSource(source).print();
        JobClient job = env.executeAsync();
        source.completions.await();
        job.cancel().join();

        assertThat(source.calls).startsWith("restored false", "snapshot 1", "complete 1", "snapshot 2", "complete 2");
    }

    @Test
    void aSourceThatFailsToSnapshotStopsTheJob() {
        StreamExecutionEnvironment env = Disturbance.checkpointedIn(folder, 1);
        env.addSource(
                        new Quiet() {
                            @Override
                            public void snapshotState(FunctionSnapshotContext context) throws IOException {
                                throw new IOException("no offsets");
                            }
                        },
                        "queue")
                .print();

        assertThatThrownBy(env::execute).hasMessageContainingAll("'queue'", "no offsets");
    }

    @Test
    void aStoppedJobTakesALastCheckpointOfItsOwnSource() {
        List<Long> numbers = new ArrayList<>();
        for (int run = 0; run < 3; run++) {
            Configuration rarely = new Configuration()
                    .set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, folder.toString())
                    .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, Duration.ofHours(1));
            Disturbance.run(
                    StreamExecutionEnvironment.getExecutionEnvironment(rarely).setBatchSize(37),
                    (env, disturbance) -> disturbance
                            .of(env.addSource(new Counting(Long.MAX_VALUE)))
                            .filter(numbers::add)
                            .filter(number -> false)
                            .map(String::valueOf),
                    new Disturbance(100, false));
        }

        assertThat(numbers)
                .hasSizeGreaterThanOrEqualTo(300)
                .isEqualTo(LongStream.range(0, numbers.size()).boxed().toList());
    }

    @Test
    void aWriterLosesNothingThatItBuffers() {
        List<Long> written = new ArrayList<>();
        Disturbance.Job job = (env, disturbance) -> {
            DataStream<Long> numbers = disturbance.of(env.fromSequence(0, Event.COUNT - 1));
            numbers.sinkTo(context -> new SinkWriter<Long>() {
                private final List<Long> buffer = new ArrayList<>();

                @Override
                public void write(Long number, SinkWriter.Context times) {
                    buffer.add(number);
                }

                @Override
                public void flush(boolean endOfInput) {
                    written.addAll(buffer);
                    buffer.clear();
                }

                @Override
                public void close() {}
            });
            return numbers.map(String::valueOf);
        };
        Disturbance.disturbed(job, folder, 2);

        assertThat(written.stream().distinct().sorted())
                .isEqualTo(LongStream.range(0, Event.COUNT).boxed().toList());
    }

    @Test
    void stateThatCannotBeStoredNamesItsOperatorAndClass() {
        StreamExecutionEnvironment env = Disturbance.checkpointedIn(folder, 1);
        env.fromSequence(0, Long.MAX_VALUE)
                .map(number -> new Connected(Thread.currentThread()))
                .keyBy(any -> 1)
                .reduce((first, second) -> first)
                .name("keeper");

        assertThatThrownBy(env::execute).hasMessageContainingAll("'keeper'", "$Connected", "java.lang.Thread");
    }

    @Test
    void keysWhoseHashChangesResumeAtParallelismOneAndAreRefusedAbove() {
        Disturbance.Job job = (env, disturbance) -> disturbance
                .of(env.fromSequence(0, Event.COUNT - 1))
                .keyBy(id -> new Restless(id % 20))
                .reduce((first, second) -> first)
                .map(String::valueOf);
        Disturbance.run(Disturbance.checkpointedIn(folder, 2), job, new Disturbance(500, false));
        SALT.incrementAndGet();

        assertThatThrownBy(() -> resume(job, 2)).hasMessageContainingAll("INCOMPATIBLE_JOB", "$Restless");
        assertThat(resume(job, 1)).isEqualTo(Disturbance.undisturbed(job));
    }

    @Test
    void aWindowThatKeepsSomethingElseIsRefused() {
        Disturbance.run(Disturbance.checkpointedIn(folder, 1), windows(0, false), new Disturbance(500, false));

        assertThatThrownBy(() -> resume(windows(1, false), 1)).hasMessageContainingAll("INCOMPATIBLE_JOB", "from 1000");
        assertThatThrownBy(() -> resume(windows(0, true), 1)).hasMessageContainingAll("reduced", "aggregated");
    }

    @Test
    void deletingTheCheckpointOnCancellationIsRefused() {
        assertThatThrownBy(() -> Disturbance.checkpointedIn(folder, 1)
                        .getCheckpointConfig()
                        .setExternalizedCheckpointRetention(ExternalizedCheckpointRetention.DELETE_ON_CANCELLATION))
                .hasMessageContaining("DELETE_ON_CANCELLATION");
    }

    private List<String> resume(Disturbance.Job job, int parallelism) {
        return Disturbance.run(Disturbance.checkpointedIn(folder, parallelism), job, Disturbance.none());
    }

    private static Disturbance.Job windows(int offsetSeconds, boolean aggregates) {
        return (env, disturbance) -> {
            var windows = disturbance
                    .of(env.fromSequence(0, Event.COUNT - 1))
                    .map(id -> Event.of(id, false))
                    .assignTimestampsAndWatermarks(Event.TIMES)
                    .windowAll(TumblingEventTimeWindows.of(Duration.ofSeconds(5), Duration.ofSeconds(offsetSeconds)));
            return aggregates
                    ? windows.aggregate(new AllStates.Mean()).map(String::valueOf)
                    : windows.reduce(Event::plus).map(String::valueOf);
        };
    }
}
