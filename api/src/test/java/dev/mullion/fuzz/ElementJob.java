package dev.mullion.fuzz;

import dev.mullion.session.Faults;
import dev.mullion.stream.DataStream;
import dev.mullion.stream.KeyedStream;
import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.function.CheckpointedFunction;
import dev.mullion.stream.function.Collector;
import dev.mullion.stream.function.FunctionInitializationContext;
import dev.mullion.stream.function.FunctionSnapshotContext;
import dev.mullion.stream.function.KeyedProcessFunction;
import dev.mullion.stream.function.OpenContext;
import dev.mullion.stream.function.ProcessJoinFunction;
import dev.mullion.stream.state.ListState;
import dev.mullion.stream.state.ListStateDescriptor;
import dev.mullion.stream.state.MapState;
import dev.mullion.stream.state.MapStateDescriptor;
import dev.mullion.stream.state.StateTtlConfig;
import dev.mullion.stream.state.ValueState;
import dev.mullion.stream.state.ValueStateDescriptor;
import dev.mullion.stream.tuple.Tuple2;
import dev.mullion.stream.watermark.WatermarkStrategy;
import dev.mullion.stream.window.ContinuousEventTimeTrigger;
import dev.mullion.stream.window.CountTrigger;
import dev.mullion.stream.window.EventTimeSessionWindows;
import dev.mullion.stream.window.ProcessWindowFunction;
import dev.mullion.stream.window.PurgingTrigger;
import dev.mullion.stream.window.SlidingEventTimeWindows;
import dev.mullion.stream.window.TimeWindow;
import dev.mullion.stream.window.TumblingEventTimeWindows;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * A DataStream program for each kind of operator with state. Nothing says of what class a program's state is, so these
 * take any object from it, and whatever fails is Mullion's.
 */
@SuppressWarnings("SameNameButDifferent") // Each kind of function has its own Context.
enum ElementJob implements StoredJob {
    ROLLING(keyed -> keyed.reduce(ElementJob::latest)),
    SLIDING(keyed -> keyed.window(SlidingEventTimeWindows.of(seconds(6), seconds(2)))
            .allowedLateness(seconds(1))
            .reduce(ElementJob::latest)),
    SESSIONS(keyed -> keyed.window(EventTimeSessionWindows.withGap(Duration.ofMillis(400)))
            .allowedLateness(seconds(2))
            .reduce(ElementJob::latest)),
    MERGED_TRIGGERS(keyed -> keyed.window(EventTimeSessionWindows.withGap(seconds(1)))
            .trigger(PurgingTrigger.of(CountTrigger.of(2)))
            .reduce(ElementJob::latest)),
    EARLY_FIRINGS(keyed -> keyed.window(TumblingEventTimeWindows.of(seconds(5)))
            .trigger(ContinuousEventTimeTrigger.of(seconds(1)))
            .process(new Firings())),
    SLIDING_COUNTS(keyed -> keyed.countWindow(5, 2).reduce(ElementJob::latest)),
    PROCESS(keyed -> keyed.process(new AllStates())),
    INTERVAL_JOIN(
            keyed -> keyed.intervalJoin(keyed).between(seconds(0), seconds(1)).process(new Pairs()));

    @SuppressWarnings("ImmutableEnumChecker") // The lambdas hold nothing.
    private final Function<KeyedStream<Object, Object>, DataStream<?>> steps;

    /** The checkpoints hold this class, so its name and fields stay as they are. */
    record Event(long id, String text) {}

    ElementJob(Function<KeyedStream<Object, Object>, DataStream<?>> steps) {
        this.steps = steps;
    }

    @Override
    public void run(Path checkpoints, Runnable eachEvent, Runnable eachResult) {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(1)
                .setBatchSize(16)
                .enableCheckpointing(Duration.ofHours(1).toMillis());
        env.getCheckpointConfig().setCheckpointStorage(checkpoints.toUri().toString());
        KeyedStream<Object, Object> keyed = env.fromSequence(1, EVENTS)
                .<Object>map(id -> {
                    eachEvent.run();
                    return new Event(id, "key" + id * 7 % 3);
                })
                .assignTimestampsAndWatermarks(WatermarkStrategy.forBoundedOutOfOrderness(seconds(1))
                        .withTimestampAssigner((event, before) -> timeOf(((Event) event).id)))
                .<Object>keyBy(event -> ((Event) event).text);
        steps.apply(keyed).addSink(result -> eachResult.run());
        Faults.named(env::execute);
    }

    private static long timeOf(long id) {
        return id * 130 - id % 5 * 100;
    }

    private static Duration seconds(int count) {
        return Duration.ofSeconds(count);
    }

    private static Object latest(Object earlier, Object later) {
        return later;
    }

    private static final class Firings extends ProcessWindowFunction<Object, Object, Object, TimeWindow> {
        private static final long serialVersionUID = 1;

        @Override
        public void process(Object key, Context context, Iterable<Object> events, Collector<Object> out)
                throws Exception {
            context.windowState()
                    .getListState(new ListStateDescriptor<>("firings"))
                    .add(context.currentWatermark());
            context.globalState().getState(new ValueStateDescriptor<>("last")).update(context.window());
            events.forEach(out::collect);
        }
    }

    private static final class Pairs extends ProcessJoinFunction<Object, Object, Object> {
        private static final long serialVersionUID = 1;

        @Override
        public void processElement(Object left, Object right, Context context, Collector<Object> out) {
            out.collect(left);
        }
    }

    private static final class AllStates extends KeyedProcessFunction<Object, Object, Object>
            implements CheckpointedFunction {
        private static final long serialVersionUID = 1;

        private transient ListState<Object> ofOperator;
        private transient ListState<Object> recent;
        private transient ValueState<Object> forms;
        private transient MapState<Object, Object> byTime;

        @Override
        public void initializeState(FunctionInitializationContext context) throws Exception {
            ofOperator = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("own"));
        }

        @Override
        public void snapshotState(FunctionSnapshotContext context) throws Exception {
            ofOperator.update(List.of("one"));
        }

        @Override
        public void open(OpenContext context) {
            ListStateDescriptor<Object> expiring = new ListStateDescriptor<>("recent");
            expiring.enableTimeToLive(
                    StateTtlConfig.newBuilder(Duration.ofDays(100_000)).build());
            recent = getRuntimeContext().getListState(expiring);
            forms = getRuntimeContext().getState(new ValueStateDescriptor<>("forms"));
            byTime = getRuntimeContext().getMapState(new MapStateDescriptor<>("by time"));
        }

        @Override
        public void processElement(Object event, Context context, Collector<Object> out) throws Exception {
            long time = context.timestamp();
            recent.add(event);
            byTime.put(time % 3, new long[] {time});
            forms.update(List.of(
                    Tuple2.of(Instant.ofEpochMilli(time), BigDecimal.valueOf(time, 2)),
                    new HashSet<>(Set.of(new ArrayList<>(List.of(time)))),
                    new TreeMap<>(Map.of("day", DayOfWeek.MONDAY)),
                    new String[] {"a"},
                    BitSet.valueOf(new long[] {time})));
            context.timerService().registerEventTimeTimer(time / 2000 * 2000 + 3000);
            context.timerService().registerProcessingTimeTimer(Long.MAX_VALUE / 2);
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<Object> out) throws Exception {
            recent.get().forEach(out::collect);
            byTime.values().forEach(out::collect);
            recent.clear();
        }
    }
}
