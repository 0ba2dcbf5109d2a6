package dev.mullion.stream.window;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mullion.stream.AllWindowedStream;
import dev.mullion.stream.DataStream;
import dev.mullion.stream.KeyedStream;
import dev.mullion.stream.SingleOutputStreamOperator;
import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.WindowedStream;
import dev.mullion.stream.function.AggregateFunction;
import dev.mullion.stream.function.Collector;
import dev.mullion.stream.function.OutputTag;
import dev.mullion.stream.function.ProcessFunction;
import dev.mullion.stream.watermark.WatermarkStrategy;
import dev.mullion.stream.window.RecordedCase.Event;
import dev.mullion.stream.window.RecordedCase.Fired;
import dev.mullion.stream.window.RecordedCase.Outcome;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Declares the job of a recorded case through the public API. */
public final class RecordedJob {
    /** Of the operator that the case is about. */
    public static final String UID = "recorded";

    private static final OutputTag<Event> LATE = new OutputTag<>("late");

    private final JsonNode json;
    private final Text text;
    private final SingleOutputStreamOperator<?> results;
    private final List<Fired> fired = new ArrayList<>();
    private final List<Event> late = new ArrayList<>();

    public RecordedJob(RecordedCase recorded, StreamExecutionEnvironment environment) {
        this(recorded, environment, true);
    }

    private RecordedJob(RecordedCase recorded, StreamExecutionEnvironment environment, boolean hasSink) {
        json = recorded.json();
        text = new Text(
                json.get("function").asText(),
                json.get("keyed").asBoolean(),
                json.get("orderSensitive").asBoolean());
        DataStream<Event> events = environment
                .fromData(recorded.events())
                .assignTimestampsAndWatermarks(
                        WatermarkStrategy.<Event>forBoundedOutOfOrderness(millis(json, "outOfOrderness"))
                                .withTimestampAssigner((event, previous) -> event.ts()));
        results = json.get("window").isNull()
                ? rolling(events.keyBy(Event::key))
                : text.keyed() ? keyed(events.keyBy(Event::key)) : unkeyed(events);
        results.uid(UID);
        if (hasSink) {
            describe(results, text).addSink(fired::add);
        }
    }

    /** Runs the case with no sink in this process, as a job on a cluster must. */
    public static Outcome collect(RecordedCase recorded, StreamExecutionEnvironment environment) {
        RecordedJob job = new RecordedJob(recorded, environment, false);
        DataStream<Object> fired = cast(describe(job.results, job.text));
        DataStream<Object> late = cast(job.results.getSideOutput(LATE));
        for (Object element : fired.union(late).executeAndCollect(Integer.MAX_VALUE)) {
            if (element instanceof Event event) {
                job.late.add(event);
            } else {
                job.fired.add((Fired) element);
            }
        }
        return job.outcome();
    }

    void collectLate() {
        results.getSideOutput(LATE).addSink(late::add);
    }

    /** What the job emitted, once it has run. */
    public Outcome outcome() {
        return Outcome.of(fired, late);
    }

    private static <T> DataStream<Fired> describe(DataStream<T> stream, Text text) {
        return stream.process(new ProcessFunction<T, Fired>() {
            @Override
            public void processElement(T result, ProcessFunction<T, Fired>.Context context, Collector<Fired> out) {
                Fired plain = result instanceof Fired given ? given : text.of(result, null);
                out.collect(new Fired(plain.key(), plain.start(), plain.end(), context.timestamp(), plain.value()));
            }
        });
    }

    private SingleOutputStreamOperator<?> rolling(KeyedStream<Event, String> events) {
        return switch (text.function()) {
            case "reduce" -> events.reduce(Event::plus);
            case "sum" -> events.sum("value");
            case "min" -> events.min("value");
            case "max" -> events.max("value");
            case "minBy" -> events.minBy("value");
            case "maxBy" -> events.maxBy("value");
            default -> throw new IllegalArgumentException(text.function());
        };
    }

    private SingleOutputStreamOperator<?> keyed(KeyedStream<Event, String> events) {
        JsonNode window = json.get("window");
        WindowedStream<Event, String, Window> windows = cast(
                switch (kind(window)) {
                    case "count" -> events.countWindow(window.get("size").asLong());
                    case "slidingCount" ->
                        events.countWindow(
                                window.get("size").asLong(), window.get("slide").asLong());
                    default -> events.window(assigner(window));
                });
        windows.allowedLateness(millis(json, "allowedLateness")).sideOutputLateData(LATE);
        if (json.hasNonNull("trigger")) {
            windows.trigger(trigger(json.get("trigger")));
        }
        if (json.hasNonNull("evictor")) {
            windows.evictor(evictor(json.get("evictor")));
        }
        Text format = text; // So that the lambda, which is serialized, does not capture this job.
        return switch (text.function()) {
            case "reduce" -> windows.reduce(Event::plus);
            case "reduce+process" -> windows.reduce(Event::plus, new Describe<>(text));
            case "aggregate" -> windows.aggregate(new Summing());
            case "aggregate+process" -> windows.aggregate(new Summing(), new Describe<>(text));
            case "apply" -> windows.<Fired>apply((key, each, all, out) -> out.collect(format.ofAll(all, each, 0)));
            case "process" -> windows.process(new Describe<>(text));
            case "sum" -> windows.sum("value");
            case "min" -> windows.min("value");
            case "max" -> windows.max("value");
            case "minBy" -> windows.minBy("value");
            case "maxBy" -> windows.maxBy("value");
            default -> throw new IllegalArgumentException(text.function());
        };
    }

    private SingleOutputStreamOperator<?> unkeyed(DataStream<Event> events) {
        JsonNode window = json.get("window");
        AllWindowedStream<Event, Window> windows = cast(
                switch (kind(window)) {
                    case "count" -> events.countWindowAll(window.get("size").asLong());
                    case "slidingCount" ->
                        events.countWindowAll(
                                window.get("size").asLong(), window.get("slide").asLong());
                    default -> events.windowAll(assigner(window));
                });
        windows.allowedLateness(millis(json, "allowedLateness")).sideOutputLateData(LATE);
        if (json.hasNonNull("trigger")) {
            windows.trigger(trigger(json.get("trigger")));
        }
        if (json.hasNonNull("evictor")) {
            windows.evictor(evictor(json.get("evictor")));
        }
        Text format = text;
        return switch (text.function()) {
            case "reduce" -> windows.reduce(Event::plus);
            case "reduce+process" -> windows.reduce(Event::plus, new DescribeAll<>(text));
            case "aggregate" -> windows.aggregate(new Summing());
            case "aggregate+process" -> windows.aggregate(new Summing(), new DescribeAll<>(text));
            case "apply" -> windows.<Fired>apply((each, all, out) -> out.collect(format.ofAll(all, each, 0)));
            case "process" -> windows.process(new DescribeAll<>(text));
            case "sum" -> windows.sum("value");
            case "min" -> windows.min("value");
            case "max" -> windows.max("value");
            case "minBy" -> windows.minBy("value");
            case "maxBy" -> windows.maxBy("value");
            default -> throw new IllegalArgumentException(text.function());
        };
    }

    private static WindowAssigner<? super Event, ?> assigner(JsonNode window) {
        long gap = window.path("gap").asLong();
        return switch (kind(window)) {
            case "tumbling" -> TumblingEventTimeWindows.of(millis(window, "size"), millis(window, "offset"));
            case "sliding" ->
                SlidingEventTimeWindows.of(millis(window, "size"), millis(window, "slide"), millis(window, "offset"));
            case "session" -> EventTimeSessionWindows.withGap(millis(window, "gap"));
            case "dynamicSession" ->
                EventTimeSessionWindows.<Event>withDynamicGap(event -> gap * (1 + Math.floorMod(event.value(), 4)));
            case "global" -> GlobalWindows.create();
            default -> throw new IllegalArgumentException(window.toString());
        };
    }

    private static Trigger<Event, Window> trigger(JsonNode trigger) {
        return cast(
                switch (kind(trigger)) {
                    case "eventTime" -> EventTimeTrigger.create();
                    case "count" -> CountTrigger.of(trigger.get("count").asLong());
                    case "continuousEventTime" -> ContinuousEventTimeTrigger.of(millis(trigger, "interval"));
                    case "delta" ->
                        DeltaTrigger.<Event, Window>of(trigger.get("threshold").asDouble(), (a, b) ->
                                (double) Math.abs(b.value() - a.value()));
                    case "purging" -> PurgingTrigger.of(trigger(trigger.get("of")));
                    default -> throw new IllegalArgumentException(trigger.toString());
                });
    }

    private static Evictor<Object, Window> evictor(JsonNode evictor) {
        boolean after = evictor.get("after").asBoolean();
        return switch (kind(evictor)) {
            case "count" -> CountEvictor.of(evictor.get("count").asLong(), after);
            case "time" -> TimeEvictor.of(millis(evictor, "size"), after);
            default -> throw new IllegalArgumentException(evictor.toString());
        };
    }

    private static String kind(JsonNode part) {
        return part.get("kind").asText();
    }

    private static Duration millis(JsonNode part, String field) {
        return Duration.ofMillis(part.path(field).asLong());
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The kind of window is known only at run time.
    private static <T> T cast(Object part) {
        return (T) part;
    }

    record Total(long count, Event sum) {}

    /** Changes its accumulator in place, which no other window may notice. */
    private static final class Summing implements AggregateFunction<Event, List<Event>, Total> {
        @Override
        public List<Event> createAccumulator() {
            return new ArrayList<>();
        }

        @Override
        public List<Event> add(Event event, List<Event> events) {
            events.add(event);
            return events;
        }

        @Override
        public Total getResult(List<Event> events) {
            return new Total(events.size(), events.stream().reduce(Event::plus).orElseThrow());
        }

        @Override
        public List<Event> merge(List<Event> first, List<Event> second) {
            first.addAll(second);
            return first;
        }
    }

    private static final class Describe<T> extends ProcessWindowFunction<T, Fired, String, Window> {
        private final Text text;

        Describe(Text text) {
            this.text = text;
        }

        @Override
        public void process(
                String key,
                ProcessWindowFunction<T, Fired, String, Window>.Context context,
                Iterable<T> values,
                Collector<Fired> out) {
            Fired plain = text.ofAll(values, context.window(), context.currentWatermark());
            out.collect(new Fired(key, plain.start(), plain.end(), null, plain.value()));
        }
    }

    private static final class DescribeAll<T> extends ProcessAllWindowFunction<T, Fired, Window> {
        private final Text text;

        DescribeAll(Text text) {
            this.text = text;
        }

        @Override
        public void process(
                ProcessAllWindowFunction<T, Fired, Window>.Context context, Iterable<T> values, Collector<Fired> out) {
            out.collect(text.ofAll(values, context.window(), context.currentWatermark()));
        }
    }

    /** Writes results as the recorded ones are written. */
    private record Text(String function, boolean keyed, boolean ordered) implements Serializable {
        Fired of(Object result, Window window) {
            if (result instanceof Total(long count, Event sum)) {
                return fired(sum, window, count + ":" + sum.value() + (ordered ? "|" + sum.trail() : ""));
            }
            Event event = (Event) result;
            String detail = function.startsWith("reduce") ? "|" + event.trail() : "@" + event.ts();
            return fired(event, window, event.value() + (ordered ? detail : ""));
        }

        Fired ofAll(Iterable<?> values, Window window, long watermark) {
            if (function.contains("+")) {
                return of(values.iterator().next(), window);
            }
            List<Event> events = new ArrayList<>();
            values.forEach(value -> events.add((Event) value));
            if (!ordered) {
                events.sort(Comparator.comparingLong(Event::ts).thenComparingLong(Event::value));
            }
            String list = events.stream()
                    .map(event -> event.value() + "@" + event.ts())
                    .collect(Collectors.joining(","));
            return fired(
                    events.getFirst(), window, keyed && function.equals("process") ? list + ";wm=" + watermark : list);
        }

        private Fired fired(Event event, Window window, String value) {
            String key = keyed ? event.key() : null;
            return window instanceof TimeWindow time
                    ? new Fired(key, time.getStart(), time.getEnd(), null, value)
                    : new Fired(key, null, null, null, value);
        }
    }
}
