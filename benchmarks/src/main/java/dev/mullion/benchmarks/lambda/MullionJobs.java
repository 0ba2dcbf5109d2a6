package dev.mullion.benchmarks.lambda;

import dev.mullion.stream.DataStream;
import dev.mullion.stream.KeyedStream;
import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.function.Collector;
import dev.mullion.stream.function.KeyedProcessFunction;
import dev.mullion.stream.function.OpenContext;
import dev.mullion.stream.state.ValueState;
import dev.mullion.stream.state.ValueStateDescriptor;
import dev.mullion.stream.watermark.WatermarkStrategy;
import dev.mullion.stream.window.EventTimeSessionWindows;
import dev.mullion.stream.window.SlidingEventTimeWindows;
import dev.mullion.stream.window.TumblingEventTimeWindows;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The jobs on Mullion. {@code FlinkJobsPeer} has the same calls. */
public final class MullionJobs {
    private MullionJobs() {}

    /** Runs a job, and gives its {@link Tally}. */
    public static List<List<@Nullable Object>> run(Workload work, int parallelism) {
        StreamExecutionEnvironment environment = StreamExecutionEnvironment.createLocalEnvironment(parallelism);
        DataStream<Event> events =
                environment.fromSequence(0, work.events() - 1).map(work::event);
        results(work.kind(), byKey(events)).addSink(result -> Tally.add(work.digest(result)));
        environment.execute();
        return Tally.take();
    }

    static KeyedStream<Event, Long> byKey(DataStream<Event> events) {
        return events.assignTimestampsAndWatermarks(WatermarkStrategy.<Event>forBoundedOutOfOrderness(Workload.DISORDER)
                        .withTimestampAssigner((event, previous) -> event.time))
                .keyBy(event -> event.key);
    }

    static DataStream<Event> results(Workload.Kind kind, KeyedStream<Event, Long> keyed) {
        return switch (kind) {
            case TUMBLING ->
                keyed.window(TumblingEventTimeWindows.of(Workload.TUMBLING_SIZE))
                        .reduce(Event::plus);
            case SLIDING ->
                keyed.window(SlidingEventTimeWindows.of(Workload.SLIDING_SIZE, Workload.SLIDE))
                        .reduce(Event::plus);
            case SESSION ->
                keyed.window(EventTimeSessionWindows.withGap(Workload.SESSION_GAP))
                        .reduce(Event::plus);
            case COUNT -> keyed.countWindow(Workload.COUNT).reduce(Event::plus);
            case PROCESS -> keyed.process(new RunningTotal());
        };
    }

    private static final class RunningTotal extends KeyedProcessFunction<Long, Event, Event> {
        private static final long serialVersionUID = 1;

        @SuppressWarnings("NullAway.Init") // Set in open.
        private transient ValueState<Long> state;

        @Override
        public void open(OpenContext context) {
            state = getRuntimeContext().getState(new ValueStateDescriptor<>("total", Long.class));
        }

        @Override
        public void processElement(Event event, Context context, Collector<Event> out) throws Exception {
            long total = Objects.requireNonNullElse(state.value(), 0L) + event.value;
            state.update(total);
            if (Workload.isRound(total)) {
                out.collect(new Event(event.key, event.time, total));
            }
        }
    }
}
