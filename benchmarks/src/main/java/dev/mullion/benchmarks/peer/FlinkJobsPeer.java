package dev.mullion.benchmarks.peer;

import dev.mullion.benchmarks.lambda.Event;
import dev.mullion.benchmarks.lambda.Tally;
import dev.mullion.benchmarks.lambda.Workload;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.api.functions.sink.legacy.SinkFunction;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** Flink's DataStream API, with the calls of {@code MullionJobs}. The one argument is the parallelism. */
public final class FlinkJobsPeer {
    private FlinkJobsPeer() {}

    public static void main(String[] arguments) throws IOException {
        Configuration settings = FlinkSettings.withParallelism(arguments[0]);
        // Event time runs far ahead of the clock here, so at the default of 200 ms ended windows would pile up.
        settings.setString("pipeline.auto-watermark-interval", "20 ms");
        StatementLoop.serve(statement -> run(Workload.parse(statement), settings));
    }

    private static List<List<@Nullable Object>> run(Workload work, Configuration settings) throws Exception {
        StreamExecutionEnvironment environment = StreamExecutionEnvironment.getExecutionEnvironment(settings);
        // Each source gets one range of numbers. These are dealt out in turn, so that all move through time together.
        int sources = environment.getParallelism();
        long each = Math.ceilDiv(work.events(), sources);
        KeyedStream<Event, Long> keyed = environment
                .fromSequence(0, each * sources - 1)
                .flatMap((Long number, Collector<Event> out) -> {
                    long index = number % each * sources + number / each;
                    if (index < work.events()) {
                        out.collect(work.event(index));
                    }
                })
                .returns(Event.class)
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Event>forBoundedOutOfOrderness(Workload.DISORDER)
                        .withTimestampAssigner((event, previous) -> event.time))
                .keyBy(event -> event.key);
        results(work.kind(), keyed).addSink(new TallySink(work));
        environment.execute();
        return Tally.take();
    }

    private static DataStream<Event> results(Workload.Kind kind, KeyedStream<Event, Long> keyed) {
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

    private static final class TallySink implements SinkFunction<Event> {
        private static final long serialVersionUID = 1;

        private final Workload work;

        TallySink(Workload work) {
            this.work = work;
        }

        @Override
        public void invoke(Event result, Context context) {
            Tally.add(work.digest(result));
        }
    }

    private static final class RunningTotal extends KeyedProcessFunction<Long, Event, Event> {
        private static final long serialVersionUID = 1;

        private transient ValueState<Long> state;

        @Override
        public void open(OpenContext context) {
            state = getRuntimeContext().getState(new ValueStateDescriptor<>("total", Long.class));
        }

        @Override
        public void processElement(Event event, Context context, Collector<Event> out) throws IOException {
            long total = Objects.requireNonNullElse(state.value(), 0L) + event.value;
            state.update(total);
            if (Workload.isRound(total)) {
                out.collect(new Event(event.key, event.time, total));
            }
        }
    }
}
