package dev.mullion.stream;

import static dev.mullion.stream.Jobs.environment;
import static dev.mullion.stream.Jobs.run;
import static dev.mullion.stream.Jobs.sink;
import static dev.mullion.stream.Jobs.timed;
import static dev.mullion.stream.Jobs.times;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.stream.Jobs.Event;
import dev.mullion.stream.function.Collector;
import dev.mullion.stream.function.KeyedCoProcessFunction;
import dev.mullion.stream.function.KeyedProcessFunction;
import dev.mullion.stream.function.OpenContext;
import dev.mullion.stream.function.ProcessFunction;
import dev.mullion.stream.function.ReducingStateDescriptor;
import dev.mullion.stream.function.RichFilterFunction;
import dev.mullion.stream.function.RichFlatMapFunction;
import dev.mullion.stream.source.DataGeneratorSource;
import dev.mullion.stream.source.ManualSource;
import dev.mullion.stream.state.ListState;
import dev.mullion.stream.state.ListStateDescriptor;
import dev.mullion.stream.state.MapState;
import dev.mullion.stream.state.MapStateDescriptor;
import dev.mullion.stream.state.ReducingState;
import dev.mullion.stream.state.StateTtlConfig;
import dev.mullion.stream.state.ValueState;
import dev.mullion.stream.state.ValueStateDescriptor;
import dev.mullion.stream.time.ManualClock;
import dev.mullion.stream.time.Time;
import dev.mullion.stream.time.TimeDomain;
import dev.mullion.stream.time.TimerService;
import dev.mullion.stream.type.Types;
import dev.mullion.stream.watermark.WatermarkStrategy;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("SameNameButDifferent") // Each function has its own Context, spelled as programs spell it.
@Timeout(60)
class KeyedProcessTest {
    private final ManualClock clock = new ManualClock();
    private final StreamExecutionEnvironment env = environment().setClock(clock);

    /** Sets a timer at an event's value, or deletes the one at its negative. */
    private static final class Reminders extends KeyedProcessFunction<String, Event, String> {
        private final TimeDomain domain;

        Reminders(TimeDomain domain) {
            this.domain = domain;
        }

        @Override
        public void processElement(Event event, Context context, Collector<String> out) {
            TimerService timers = context.timerService();
            if (domain == TimeDomain.EVENT_TIME && event.value() > 0) {
                timers.registerEventTimeTimer(event.value());
            } else if (domain == TimeDomain.EVENT_TIME) {
                timers.deleteEventTimeTimer(-event.value());
            } else if (event.value() > 0) {
                timers.registerProcessingTimeTimer(event.value());
            } else {
                timers.deleteProcessingTimeTimer(-event.value());
            }
            out.collect(context.getCurrentKey());
        }

        @Override
        public void onTimer(long timestamp, OnTimerContext context, Collector<String> out) {
            assertThat(context.timeDomain()).isEqualTo(domain);
            assertThat(context.timestamp()).isEqualTo(domain == TimeDomain.EVENT_TIME ? Long.valueOf(timestamp) : null);
            TimerService timers = context.timerService();
            long now = domain == TimeDomain.EVENT_TIME ? timers.currentWatermark() : timers.currentProcessingTime();
            out.collect(context.getCurrentKey() + timestamp + "@" + (now == Long.MAX_VALUE ? "end" : now));
        }
    }

    private SingleOutputStreamOperator<String> reminders(List<Event> events) {
        return timed(env.fromData(events), 0).keyBy(Event::key).process(new Reminders(TimeDomain.EVENT_TIME));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4096})
    void eventTimersFireWhereTheWatermarkPassesThem(int batchSize) {
        env.setBatchSize(batchSize);
        List<Event> events = List.of(
                new Event("a", 1, 10),
                new Event("a", 2, 10),
                new Event("b", 3, 8),
                new Event("b", 4, 9),
                new Event("b", 10, -9),
                new Event("c", 11, 99),
                new Event("d", 5, 4),
                new Event("e", 11, -1),
                new Event("f", 12, -1));
        assertThat(String.join(" ", run(reminders(events)))).isEqualTo("a a b b b b8@9 c a10@10 d e f d4@11 c99@end");
    }

    @Test
    void aTimersOutputIsNotLate() {
        assertThat(run(times(reminders(List.of(new Event("a", 1, 5), new Event("a", 20, -1))))))
                .containsExactly("1@none", "20@0", "5@0");
    }

    @ParameterizedTest
    @CsvSource({"1,1,true", "13,1,true", "7,3,false", "4096,2,false"})
    void timersDoNotDependOnBatchesThreadsOrRestarts(int batchSize, int parallelism, boolean restarts) {
        Random random = new Random(3);
        List<Event> events = IntStream.range(0, restarts ? 150 : 6000)
                .mapToObj(i -> new Event(
                        "k" + random.nextInt(9),
                        i / 2 + random.nextInt(4),
                        (i / 2 + random.nextInt(20) - 4) * (random.nextInt(4) == 0 ? -1 : 1)))
                .toList();
        List<String> expected = run(reminders(events));
        env.setBatchSize(batchSize).setParallelism(parallelism);
        List<String> actual = sink(reminders(events).uid("timers"));
        Restarted.execute(env, restarts ? "timers" : "none", clock);
        assertThat(byKey(actual)).isEqualTo(byKey(expected));
    }

    private static Map<String, List<String>> byKey(List<String> outputs) {
        return outputs.stream().collect(Collectors.groupingBy(output -> output.substring(0, 2)));
    }

    @Test
    void theTestsThreadMovesProcessingTime() {
        ManualSource<Event> source = new ManualSource<>();
        List<String> seen =
                sink(env.addSource(source).keyBy(Event::key).process(new Reminders(TimeDomain.PROCESSING_TIME)));
        JobClient job = env.executeAsync();
        IntStream.of(30, 10, 20, 40, -20, 99).forEach(time -> source.send(new Event("a", 0, time)));
        clock.advance(9);
        assertThat(seen).hasSize(6);
        clock.advance(Duration.ofMillis(26));
        assertThat(seen).endsWith("a", "a10@10", "a30@30");
        clock.advanceTo(40);
        source.finish();
        job.getJobExecutionResult().join();
        assertThat(seen).endsWith("a30@30", "a40@40");
        assertThatThrownBy(() -> clock.advanceTo(39)).hasMessageContaining("cannot go back");
    }

    @Test
    void aSourceMovesProcessingTimeAcrossRestarts() {
        DataGeneratorSource<Event> source = new DataGeneratorSource<>(
                n -> {
                    clock.advance(10);
                    return new Event("a", 0, (int) clock.millis() + 15);
                },
                4);
        List<String> seen = sink(env.fromSource(source, WatermarkStrategy.noWatermarks(), "ticks")
                .keyBy(Event::key)
                .process(new Reminders(TimeDomain.PROCESSING_TIME))
                .uid("timers"));
        Restarted.execute(env, "timers", clock);
        assertThat(seen).containsExactly("a", "a", "a25@25", "a", "a35@35", "a");
    }

    private static final class History extends RichFlatMapFunction<Event, String> {
        @Override
        public void flatMap(Event event, Collector<String> out) throws Exception {
            ValueState<Event> last = getRuntimeContext().getState(new ValueStateDescriptor<>("last", Event.class));
            ListStateDescriptor<Integer> recent = new ListStateDescriptor<>("all", Types.INT);
            recent.enableTimeToLive(StateTtlConfig.newBuilder(Time.days(1)).build());
            ListState<Integer> all = getRuntimeContext().getListState(recent);
            MapState<Integer, Long> times =
                    getRuntimeContext().getMapState(new MapStateDescriptor<>("times", Types.INT, Types.LONG));
            ReducingState<Integer> sum =
                    getRuntimeContext().getReducingState(new ReducingStateDescriptor<>("sum", Integer::sum, Types.INT));
            List<Integer> before = new ArrayList<>();
            all.get().forEach(before::add);
            out.collect(event.key() + " "
                    + (last.value() == null ? "-" : last.value().value()) + " " + before + " "
                    + times.get(event.value()) + " " + sum.get());
            last.update(event);
            all.add(event.value());
            times.put(event.value(), event.time());
            sum.add(event.value());
        }
    }

    @Test
    void stateBelongsToItsKeyAndSurvivesRestarts() {
        List<String> seen = sink(env.setBatchSize(1)
                .fromData(new Event("a", 1, 5), new Event("b", 2, 5), new Event("a", 3, 6), new Event("a", 4, 5))
                .keyBy(Event::key)
                .flatMap(new History())
                .uid("history"));
        Restarted.execute(env, "history", clock);
        assertThat(seen).containsExactly("a - [] null null", "b - [] null null", "a 5 [5] null 5", "a 6 [5, 6] 1 11");
    }

    @Test
    void aKeyedFilterRemembersForItsTimeToLive() {
        DataGeneratorSource<String> words = new DataGeneratorSource<>(
                n -> {
                    clock.advance(4);
                    return "word";
                },
                7,
                Types.STRING);
        DataStream<Long> firsts = env.fromSource(words, WatermarkStrategy.noWatermarks(), "words")
                .keyBy(word -> word)
                .filter(new RichFilterFunction<>() {
                    private ValueState<Boolean> seen;

                    @Override
                    public void open(OpenContext context) {
                        ValueStateDescriptor<Boolean> descriptor = new ValueStateDescriptor<>("seen", Types.BOOLEAN);
                        descriptor.enableTimeToLive(
                                StateTtlConfig.newBuilder(Duration.ofMillis(10)).build());
                        seen = getRuntimeContext().getState(descriptor);
                    }

                    @Override
                    public boolean filter(String word) throws IOException {
                        boolean isNew = seen.value() == null;
                        if (isNew) {
                            seen.update(true);
                        }
                        return isNew;
                    }
                })
                .map(word -> clock.millis());
        assertThat(run(firsts)).containsExactly(4L, 16L, 28L);
    }

    private static final class Totals extends KeyedCoProcessFunction<Object, Event, Event, String> {
        private ReducingState<Integer> total() {
            return getRuntimeContext()
                    .getReducingState(new ReducingStateDescriptor<>("total", Integer::sum, Integer.class));
        }

        @Override
        public void processElement1(Event event, Context context, Collector<String> out) throws Exception {
            total().add(event.value());
            context.timerService().registerEventTimeTimer(0);
        }

        @Override
        public void processElement2(Event event, Context context, Collector<String> out) throws Exception {
            total().add(-event.value());
        }

        @Override
        public void onTimer(long timestamp, OnTimerContext context, Collector<String> out) throws Exception {
            out.collect(context.getCurrentKey() + "=" + total().get());
        }
    }

    @Test
    void keyedConnectedStreamsShareStateAndTimers() {
        ConnectedStreams<Event, Event> both = env.setParallelism(2)
                .fromData(new Event("a", 0, 10), new Event("b", 0, 20))
                .connect(env.fromData(new Event("b", 0, 3)));
        assertThat(run(both.keyBy(Event::key, Event::key).process(new Totals())))
                .containsExactlyInAnyOrder("a=10", "b=17");
        assertThat(run(both.keyBy("key", "key").process(new Totals()))).containsExactlyInAnyOrder("(a)=10", "(b)=17");
        assertThat(run(both.keyBy(0, 0).process(new Totals()))).containsExactlyInAnyOrder("(a)=10", "(b)=17");
        assertThatThrownBy(() -> both.process(new Totals())).hasMessageContaining("keyBy on both");
    }

    @Test
    void stateAndTimersNeedAKey() {
        ProcessFunction<Integer, Long> timer = new ProcessFunction<>() {
            @Override
            public void processElement(Integer value, Context context, Collector<Long> out) {
                context.timerService().registerEventTimeTimer(value);
            }

            @Override
            public void onTimer(long timestamp, OnTimerContext context, Collector<Long> out) {
                out.collect(timestamp);
            }
        };
        assertThat(run(env.fromData(7).keyBy(n -> n).process(timer))).containsExactly(7L);
        assertThatThrownBy(() -> run(env.fromData(7).process(timer))).hasMessageContaining("A timer belongs to a key");
        assertThatThrownBy(() -> run(env.fromData(new Event("a", 0, 0)).flatMap(new History())))
                .hasMessageContaining("State belongs to a key");
    }
}
