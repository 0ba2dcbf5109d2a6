package dev.mullion.stream;

import static dev.mullion.stream.Jobs.environment;
import static dev.mullion.stream.Jobs.run;
import static dev.mullion.stream.Jobs.sink;
import static dev.mullion.stream.Jobs.timed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.engine.clock.Clock;
import dev.mullion.stream.Jobs.Event;
import dev.mullion.stream.function.Collector;
import dev.mullion.stream.function.OutputTag;
import dev.mullion.stream.function.ProcessJoinFunction;
import dev.mullion.stream.time.Time;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class IntervalJoinTest {
    private final StreamExecutionEnvironment env = environment();

    private static final class Pairs extends ProcessJoinFunction<Event, Event, String> {
        @Override
        public void processElement(Event left, Event right, Context context, Collector<String> out) {
            assertThat(List.of(context.getLeftTimestamp(), context.getRightTimestamp(), context.getTimestamp()))
                    .containsExactly(left.time(), right.time(), Math.max(left.time(), right.time()));
            out.collect(left.value() + "+" + right.value());
            context.output(new OutputTag<>("keys"), left.key());
        }
    }

    private static IntervalJoin<Event, Event, String> join(DataStream<Event> left, DataStream<Event> right) {
        return left.keyBy(Event::key).intervalJoin(right.keyBy(Event::key)).inEventTime();
    }

    @ParameterizedTest
    @CsvSource({"-3,5,1,1,true", "2,6,7,1,true", "-6,-2,4096,1,false", "0,0,5,3,false"})
    void findsWhatComparingAllPairsFinds(int lower, int upper, int batchSize, int parallelism, boolean restarts) {
        Random random = new Random(lower);
        Supplier<List<Event>> events = () -> IntStream.range(0, 80)
                .mapToObj(i -> new Event("k" + random.nextInt(3), i + random.nextInt(5), i))
                .toList();
        List<Event> left = events.get();
        List<Event> right = events.get();
        List<String> expected = left.stream()
                .flatMap(a -> right.stream()
                        .filter(b ->
                                a.key().equals(b.key()) && a.time() + lower <= b.time() && b.time() <= a.time() + upper)
                        .map(b -> a.value() + "+" + b.value()))
                .toList();
        env.setBatchSize(batchSize).setParallelism(parallelism);
        List<String> pairs = sink(join(timed(env.fromData(left), 3), timed(env.fromData(right), 3))
                .between(Duration.ofMillis(lower), Duration.ofMillis(upper))
                .process(new Pairs())
                .uid("join"));
        Restarted.execute(env, restarts ? "join" : "none", Clock.system());
        assertThat(pairs).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void boundsCanBeExclusive() {
        DataStream<Event> right = timed(env.fromSequence(0, 2).map(n -> new Event("a", n, n.intValue())), 0);
        IntervalJoin<Event, Event, String> join = join(timed(env.fromData(new Event("a", 0, 0)), 0), right);
        assertThat(run(join.between(Time.milliseconds(0), Time.milliseconds(2))
                        .lowerBoundExclusive()
                        .upperBoundExclusive()
                        .process(new Pairs())))
                .containsExactly("0+1");
        assertThatThrownBy(() -> join.between(Time.hours(1), Time.minutes(1)))
                .hasMessageContaining("above the upper bound");
    }

    @Test
    void lateElementsAreCountedAndObtainable() {
        DataStream<Event> events = timed(env.setBatchSize(1).fromData(new Event("a", 100, 1), new Event("a", 5, 2)), 0);
        OutputTag<Event> leftLate = new OutputTag<>("left");
        OutputTag<Event> rightLate = new OutputTag<>("right");
        SingleOutputStreamOperator<String> joined = join(events, events)
                .between(Time.seconds(-1), Time.seconds(1))
                .sideOutputLeftLateData(leftLate)
                .sideOutputRightLateData(rightLate)
                .process(new Pairs());
        List<String> pairs = sink(joined);
        List<String> keys = sink(joined.getSideOutput(new OutputTag<String>("keys")));
        List<Event> late = sink(joined.getSideOutput(leftLate).union(joined.getSideOutput(rightLate)));
        assertThat(env.execute().getLateRows()).isEqualTo(2);
        assertThat(pairs).containsExactly("1+1");
        assertThat(keys).containsExactly("a");
        assertThat(late).map(Event::value).containsExactly(2, 2);
    }

    @Test
    void elementsNeedTimestamps() {
        DataStream<Event> events = env.fromData(new Event("a", 0, 0));
        assertThatThrownBy(() -> run(join(events, events)
                        .between(Duration.ZERO, Duration.ZERO)
                        .process(new Pairs())))
                .hasMessageContaining("assignTimestampsAndWatermarks");
    }
}
