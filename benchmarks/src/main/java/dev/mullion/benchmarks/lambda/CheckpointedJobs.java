package dev.mullion.benchmarks.lambda;

import dev.mullion.stream.Configuration;
import dev.mullion.stream.DataStream;
import dev.mullion.stream.KeyedStream;
import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.function.Collector;
import dev.mullion.stream.function.KeyedProcessFunction;
import dev.mullion.stream.function.OpenContext;
import dev.mullion.stream.state.ValueState;
import dev.mullion.stream.state.ValueStateDescriptor;
import java.util.Map;
import java.util.Objects;

/** The DataStream jobs whose checkpoints are timed. */
public final class CheckpointedJobs {
    private CheckpointedJobs() {}

    public static void run(Workload work, Map<String, String> settings) {
        StreamExecutionEnvironment environment =
                StreamExecutionEnvironment.getExecutionEnvironment(Configuration.fromMap(settings));
        KeyedStream<Event, Long> keyed =
                MullionJobs.byKey(environment.fromSequence(0, work.events() - 1).map(work::event));
        DataStream<Event> results = work.kind() == Workload.Kind.PROCESS
                ? keyed.process(new TotalUntilTimer())
                : MullionJobs.results(work.kind(), keyed);
        results.addSink(result -> Tally.add(work.digest(result)));
        environment.execute();
    }

    /** Adds up a key's events from its first until a timer fires. */
    private static final class TotalUntilTimer extends KeyedProcessFunction<Long, Event, Event> {
        private static final long serialVersionUID = 1;
        private static final long DELAY_MILLIS = 30_000;

        @SuppressWarnings("NullAway.Init") // Set in open.
        private transient ValueState<Event> total;

        @Override
        public void open(OpenContext context) {
            total = getRuntimeContext().getState(new ValueStateDescriptor<>("total", Event.class));
        }

        @Override
        public void processElement(Event event, Context context, Collector<Event> out) throws Exception {
            Event soFar = total.value();
            if (soFar == null) {
                context.timerService().registerEventTimeTimer(event.time + DELAY_MILLIS);
            }
            total.update(soFar == null ? event : soFar.plus(event));
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<Event> out) throws Exception {
            out.collect(Objects.requireNonNull(total.value()));
            total.clear();
        }
    }
}
