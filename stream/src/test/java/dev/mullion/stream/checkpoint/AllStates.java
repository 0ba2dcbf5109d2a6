package dev.mullion.stream.checkpoint;

import dev.mullion.stream.function.AggregateFunction;
import dev.mullion.stream.function.AggregatingStateDescriptor;
import dev.mullion.stream.function.Collector;
import dev.mullion.stream.function.KeyedProcessFunction;
import dev.mullion.stream.function.OpenContext;
import dev.mullion.stream.function.OutputTag;
import dev.mullion.stream.function.ReducingStateDescriptor;
import dev.mullion.stream.state.AggregatingState;
import dev.mullion.stream.state.ListState;
import dev.mullion.stream.state.ListStateDescriptor;
import dev.mullion.stream.state.MapState;
import dev.mullion.stream.state.MapStateDescriptor;
import dev.mullion.stream.state.ReducingState;
import dev.mullion.stream.state.StateTtlConfig;
import dev.mullion.stream.state.ValueState;
import dev.mullion.stream.state.ValueStateDescriptor;
import dev.mullion.stream.tuple.Tuple2;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Uses every kind of state and timers, and shows all of it when one fires. */
final class AllStates extends KeyedProcessFunction<String, Event, String> {
    static final OutputTag<String> ROUND = new OutputTag<>("round") {};

    private static final long serialVersionUID = 1;

    private transient ValueState<Profile> profile;
    private transient ListState<Tuple2<Long, Instant>> recent;
    private transient MapState<Integer, List<Long>> byRest;
    private transient ReducingState<BigDecimal> total;
    private transient AggregatingState<Event, Long> mean;

    static final class Profile {
        final EnumMap<DayOfWeek, Integer> days = new EnumMap<>(DayOfWeek.class);
        long count;
    }

    static final class Mean implements AggregateFunction<Event, long[], Long> {
        private static final long serialVersionUID = 1;

        @Override
        public long[] createAccumulator() {
            return new long[2];
        }

        @Override
        public long[] add(Event event, long[] sums) {
            return merge(sums, new long[] {event.id(), 1});
        }

        @Override
        public Long getResult(long[] sums) {
            return sums[0] / sums[1];
        }

        @Override
        public long[] merge(long[] first, long[] second) {
            return new long[] {first[0] + second[0], first[1] + second[1]};
        }
    }

    @Override
    public void open(OpenContext context) {
        ListStateDescriptor<Tuple2<Long, Instant>> expiring = new ListStateDescriptor<>("recent");
        expiring.enableTimeToLive(
                StateTtlConfig.newBuilder(Duration.ofDays(100_000)).build());
        profile = getRuntimeContext().getState(new ValueStateDescriptor<>("profile"));
        recent = getRuntimeContext().getListState(expiring);
        byRest = getRuntimeContext().getMapState(new MapStateDescriptor<>("by rest"));
        total = getRuntimeContext()
                .getReducingState(new ReducingStateDescriptor<>("total", BigDecimal::add, BigDecimal.class));
        mean = getRuntimeContext()
                .getAggregatingState(new AggregatingStateDescriptor<>("mean", new Mean(), long[].class));
    }

    @Override
    public void processElement(Event event, Context context, Collector<String> out) throws Exception {
        Profile known = Objects.requireNonNullElseGet(profile.value(), Profile::new);
        known.days.merge(DayOfWeek.of(1 + (int) (event.id() % 7)), 1, Integer::sum);
        profile.update(known);
        recent.add(Tuple2.of(event.id(), Instant.ofEpochMilli(event.time())));
        byRest.put((int) event.id() % 3, List.of(event.id()));
        total.add(BigDecimal.valueOf(event.id(), 2));
        mean.add(event);
        context.timerService().registerEventTimeTimer(event.time() / 2000 * 2000 + 6000);
        if (++known.count % 10 == 0) {
            context.timerService().deleteEventTimeTimer(event.time() / 2000 * 2000 + 4000);
            context.output(ROUND, event.key() + " has had " + known.count);
        }
    }

    @Override
    public void onTimer(long time, OnTimerContext context, Collector<String> out) throws Exception {
        List<Object> all =
                new ArrayList<>(List.of(context.getCurrentKey(), time, profile.value().days, total.get(), mean.get()));
        recent.get().forEach(all::add);
        Map<Integer, List<Long>> sorted = new TreeMap<>();
        byRest.entries().forEach(entry -> sorted.put(entry.getKey(), entry.getValue()));
        out.collect(all + " " + sorted);
        recent.clear();
    }
}
