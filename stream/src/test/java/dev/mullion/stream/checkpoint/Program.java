package dev.mullion.stream.checkpoint;

import dev.mullion.stream.DataStream;
import dev.mullion.stream.KeyedStream;
import dev.mullion.stream.SingleOutputStreamOperator;
import dev.mullion.stream.function.Collector;
import dev.mullion.stream.function.KeyedCoProcessFunction;
import dev.mullion.stream.function.OutputTag;
import dev.mullion.stream.function.ProcessJoinFunction;
import dev.mullion.stream.state.ValueState;
import dev.mullion.stream.state.ValueStateDescriptor;
import dev.mullion.stream.tuple.Tuple2;
import dev.mullion.stream.window.ContinuousEventTimeTrigger;
import dev.mullion.stream.window.CountEvictor;
import dev.mullion.stream.window.CountTrigger;
import dev.mullion.stream.window.DeltaTrigger;
import dev.mullion.stream.window.EventTimeSessionWindows;
import dev.mullion.stream.window.GlobalWindows;
import dev.mullion.stream.window.ProcessWindowFunction;
import dev.mullion.stream.window.PurgingTrigger;
import dev.mullion.stream.window.SlidingEventTimeWindows;
import dev.mullion.stream.window.TimeWindow;
import dev.mullion.stream.window.TumblingEventTimeWindows;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.StreamSupport;

/** Jobs with each kind of state. Each takes one stream of events, or two, and gives the same at any parallelism. */
@SuppressWarnings("SameNameButDifferent") // Each kind of function has its own Context.
enum Program {
    ROLLING(events -> byKey(events).reduce(Event::plus)),
    TUPLE_KEYS(events -> events.get()
            .map(event -> Tuple2.of(event.key(), event.id()))
            .keyBy("f0")
            .sum(1)),
    TUMBLING(events -> byKey(events).window(tumbling()).reduce(Event::plus)),
    SLIDING(events -> byKey(events)
            .window(SlidingEventTimeWindows.of(seconds(6), seconds(2)))
            .aggregate(new AllStates.Mean())),
    SESSIONS(events ->
            byKey(events).window(EventTimeSessionWindows.withGap(seconds(1))).reduce(Event::plus)),
    MERGED_TRIGGERS(events -> byKey(events)
            .window(EventTimeSessionWindows.<Event>withDynamicGap(event -> 500 + event.id() % 1500))
            .trigger(PurgingTrigger.of(CountTrigger.of(2)))
            .reduce(Event::plus)),
    SLIDING_COUNTS(events -> byKey(events).countWindow(5, 2).reduce(Event::plus)),
    EARLY_FIRINGS(events -> byKey(events)
            .window(tumbling())
            .trigger(ContinuousEventTimeTrigger.of(seconds(1)))
            .process(new Firings())),
    DELTAS(events -> byKey(events)
            .window(GlobalWindows.create())
            .trigger(DeltaTrigger.of(100, (Event last, Event next) -> next.id() - last.id()))
            .evictor(CountEvictor.of(3))
            .reduce(Event::plus)),
    ALL_KEYS(events ->
            events.get().windowAll(TumblingEventTimeWindows.of(seconds(1))).reduce(Event::plus)),
    LATE_DATA(events -> {
        OutputTag<Event> late = new OutputTag<>("late") {};
        SingleOutputStreamOperator<String> firings = byKey(events)
                .window(tumbling())
                .allowedLateness(seconds(1))
                .sideOutputLateData(late)
                .process(new Firings());
        return firings.union(firings.getSideOutput(late).map(event -> "late " + event));
    }),
    PROCESS(events -> {
        SingleOutputStreamOperator<String> shown = byKey(events).process(new AllStates());
        return shown.union(shown.getSideOutput(AllStates.ROUND));
    }),
    UNION(
            true,
            events -> events.get()
                    .union(events.get())
                    .keyBy(Event::key)
                    .window(tumbling())
                    .reduce(Event::plus)),
    CONNECT(
            true,
            events -> events.get()
                    .keyBy(Event::id)
                    .connect(events.get().keyBy(event -> event.id() + 100))
                    .process(new Partners())),
    WINDOW_JOIN(
            true,
            events -> events.get()
                    .join(events.get())
                    .where(Event::key)
                    .equalTo(Event::key)
                    .window(TumblingEventTimeWindows.of(seconds(1)))
                    .apply((Event left, Event right) -> left.id() + " " + right.id())),
    INTERVAL_JOIN(
            true,
            events -> byKey(events)
                    .intervalJoin(byKey(events))
                    .between(seconds(0), seconds(1))
                    .process(new Pairs()));

    /** Which events are late depends on how two sources take turns, so with two none may be. */
    final boolean hasTwoSources;

    @SuppressWarnings("ImmutableEnumChecker") // The lambdas hold nothing.
    private final Function<Supplier<DataStream<Event>>, DataStream<?>> steps;

    Program(Function<Supplier<DataStream<Event>>, DataStream<?>> steps) {
        this(false, steps);
    }

    Program(boolean hasTwoSources, Function<Supplier<DataStream<Event>>, DataStream<?>> steps) {
        this.hasTwoSources = hasTwoSources;
        this.steps = steps;
    }

    /** {@code numbers} makes a source of the events' ids. */
    DataStream<String> lines(Supplier<DataStream<Long>> numbers) {
        boolean mayBeLate = !hasTwoSources;
        return steps.apply(() ->
                        numbers.get().map(id -> Event.of(id, mayBeLate)).assignTimestampsAndWatermarks(Event.TIMES))
                .map(result -> result.toString());
    }

    private static KeyedStream<Event, String> byKey(Supplier<DataStream<Event>> events) {
        return events.get().keyBy(Event::key);
    }

    private static TumblingEventTimeWindows tumbling() {
        return TumblingEventTimeWindows.of(seconds(5));
    }

    private static Duration seconds(int count) {
        return Duration.ofSeconds(count);
    }

    /** Counts the firings of each window and of each key. */
    private static final class Firings extends ProcessWindowFunction<Event, String, String, TimeWindow> {
        private static final long serialVersionUID = 1;
        private static final ValueStateDescriptor<Integer> COUNT = new ValueStateDescriptor<>("firings");

        @Override
        public void process(String key, Context context, Iterable<Event> events, Collector<String> out)
                throws Exception {
            out.collect("%s %s %d %d %s"
                    .formatted(
                            key,
                            context.window(),
                            count(context.windowState().getState(COUNT)),
                            count(context.globalState().getState(COUNT)),
                            StreamSupport.stream(events.spliterator(), false)
                                    .map(Event::id)
                                    .toList()));
        }

        private static int count(ValueState<Integer> state) throws Exception {
            state.update(Objects.requireNonNullElse(state.value(), 0) + 1);
            return state.value();
        }
    }

    private static final class Partners extends KeyedCoProcessFunction<Long, Event, Event, Long> {
        private static final long serialVersionUID = 1;

        @Override
        public void processElement1(Event event, Context context, Collector<Long> out) throws Exception {
            ValueState<Event> waiting = getRuntimeContext().getState(new ValueStateDescriptor<>("waiting"));
            if (waiting.value() != null) {
                out.collect(waiting.value().id() + event.id());
            }
            waiting.update(waiting.value() == null ? event : null);
        }

        @Override
        public void processElement2(Event event, Context context, Collector<Long> out) throws Exception {
            processElement1(event, context, out);
        }
    }

    private static final class Pairs extends ProcessJoinFunction<Event, Event, String> {
        private static final long serialVersionUID = 1;

        @Override
        public void processElement(Event left, Event right, Context context, Collector<String> out) {
            out.collect(left.id() + " " + right.id());
        }
    }
}
