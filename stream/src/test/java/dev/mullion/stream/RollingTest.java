package dev.mullion.stream;

import static dev.mullion.stream.Jobs.environment;
import static dev.mullion.stream.Jobs.run;
import static dev.mullion.stream.Jobs.sink;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.engine.clock.Clock;
import dev.mullion.stream.Jobs.Event;
import dev.mullion.stream.function.ReducingStateDescriptor;
import dev.mullion.stream.function.RichMapFunction;
import dev.mullion.stream.state.ReducingState;
import dev.mullion.stream.tuple.Tuple2;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class RollingTest {
    private final StreamExecutionEnvironment env = environment();

    private enum Colour {
        RED,
        BLUE
    }

    private static final class Count {
        String word;
        long count;

        Count(String word, long count) {
            this.word = word;
            this.count = count;
        }

        @Override
        public String toString() {
            return word + count;
        }
    }

    /** The last result for the values 5, 1, 9, 1, 9 at the times 0 to 4, as {@code value@time}. */
    private String last(Function<KeyedStream<Event, String>, DataStream<Event>> aggregate) {
        int[] values = {5, 1, 9, 1, 9};
        List<Event> events = IntStream.range(0, values.length)
                .mapToObj(i -> new Event("a", i, values[i]))
                .toList();
        List<Event> results = run(aggregate.apply(env.fromData(events).keyBy(Event::key)));
        assertThat(results).hasSameSizeAs(events);
        return results.getLast().value() + "@" + results.getLast().time();
    }

    @Test
    void aggregatesByNameAndByPosition() {
        assertThat(List.of(last(s -> s.sum("value")), last(s -> s.sum(2)))).containsOnly("25@0");
        assertThat(List.of(last(s -> s.min("value")), last(s -> s.min(2)))).containsOnly("1@0");
        assertThat(List.of(last(s -> s.max("value")), last(s -> s.max(2)))).containsOnly("9@0");
        assertThat(List.of(last(s -> s.minBy("value")), last(s -> s.minBy(2)))).containsOnly("1@1");
        assertThat(List.of(last(s -> s.maxBy("value")), last(s -> s.maxBy(2)))).containsOnly("9@2");
        assertThat(List.of(last(s -> s.minBy("value", false)), last(s -> s.minBy(2, false))))
                .containsOnly("1@3");
        assertThat(List.of(last(s -> s.maxBy("value", false)), last(s -> s.maxBy(2, false))))
                .containsOnly("9@4");
    }

    @Test
    void sumsEveryKindOfNumber() {
        List<Object> ones = List.of((byte) 1, (short) 1, 1, 1L, 1f, 1d, BigDecimal.ONE, BigInteger.ONE);
        DataStream<Object> twice =
                env.fromSequence(0, 2L * ones.size() - 1).map(n -> ones.get(n.intValue() % ones.size()));
        assertThat(run(twice.keyBy(one -> one).sum(0)))
                .endsWith((byte) 2, (short) 2, 2, 2L, 2f, 2d, BigDecimal.TWO, BigInteger.TWO);
    }

    @Test
    void tuplesAndBeansKeepEachResult() {
        assertThat(run(env.fromData("a", "b", "a", "a")
                        .map(word -> Tuple2.of(word, 1))
                        .keyBy(0)
                        .sum(1)))
                .hasToString("[(a,1), (b,1), (a,2), (a,3)]");
        assertThat(run(env.fromData("a", "b", "a", "a")
                        .map(word -> new Count(word, 1))
                        .keyBy("word")
                        .sum("count")))
                .hasToString("[a1, b1, a2, a3]");
    }

    @Test
    void aReduceThatChangesItsArgumentLeavesEarlierResultsAlone() {
        DataStream<Count> counts = env.fromData("a", "a", "a", "a").map(word -> new Count(word, 1));
        List<Count> inputs = sink(counts);
        DataStream<Count> sums = counts.keyBy(count -> count.word).reduce((first, second) -> {
            first.count += second.count;
            return first;
        });
        assertThat(run(sums)).hasToString("[a1, a2, a3, a4]");
        assertThat(inputs).hasToString("[a1, a1, a1, a1]");
    }

    @Test
    void eachKeyFoldsItsOwnInitialValue() {
        KeyedStream<Long, Long> numbers = env.fromSequence(1, 4).keyBy(n -> n % 2);
        List<AtomicLong> sums = sink(numbers.fold(new AtomicLong(6), (sum, n) -> {
            sum.addAndGet(n);
            return sum;
        }));
        DataStream<List<Long>> lists = numbers.fold(new ArrayList<>(List.of(0L)), (list, n) -> {
            list.add(n);
            return list;
        });
        assertThat(run(lists)).hasToString("[[0, 1], [0, 2], [0, 1, 3], [0, 2, 4]]");
        assertThat(sums).hasToString("[7, 8, 10, 12]");
    }

    @Test
    void aKeyOfFieldsIsATuple() throws Exception {
        DataStream<Event> events = env.fromData(List.<Event>of());
        assertThat(events.keyBy("value").getKeySelector().getKey(new Event("a", 0, 1715)))
                .hasToString("(1715)");
        assertThat(events.keyBy(2, 0).getKeySelector().getKey(new Event("a", 0, 1715)))
                .isEqualTo(Tuple2.of(1715, "a"));
    }

    @Test
    void badKeysAndFieldsAreNamed() {
        assertThatThrownBy(() -> run(env.fromData(1).keyBy(n -> new int[] {n}).sum(0)))
                .hasMessageContainingAll("Key By", "int[] cannot be a key");
        assertThatThrownBy(() -> run(env.fromData(1).keyBy(n -> null).sum(0))).hasMessageContaining("A key is null");
        assertThatThrownBy(
                        () -> run(env.fromData(1).keyBy(n -> new Count("a", n)).sum(0)))
                .hasMessageContaining("override equals and hashCode");
        assertThatThrownBy(() -> last(s -> s.sum("price")))
                .hasMessageContainingAll("no field price", "key, time, value");
        assertThatThrownBy(() -> last(s -> s.sum("key"))).hasMessageContaining("cannot be summed");
    }

    @ParameterizedTest
    @CsvSource({"1,1", "5,3", "4096,2"})
    void eachKeyKeepsItsOrder(int batchSize, int parallelism) {
        env.setBatchSize(batchSize).setParallelism(parallelism);
        List<Tuple2<Colour, Long>> sums = run(env.fromSequence(1, 6000)
                .map(n -> Tuple2.of(Colour.values()[(int) (n % 2)], n))
                .keyBy(pair -> pair.f0)
                .sum(1));
        assertThat(sums.stream()
                        .filter(pair -> pair.f0 == Colour.BLUE)
                        .map(pair -> pair.f1)
                        .toList())
                .isEqualTo(
                        LongStream.rangeClosed(1, 3000).map(n -> n * n).boxed().toList());
    }

    @Test
    void manyKeysStayApart() {
        int keys = 50_000;
        KeyedStream<Long, String> numbers = env.fromSequence(0, 2 * keys - 1).keyBy(n -> "k" + n % keys);
        List<Long> differences = sink(numbers.reduce((first, second) -> second - first));
        List<Long> sums = run(numbers.map(new RichMapFunction<>() {
            @Override
            public Long map(Long n) throws Exception {
                ReducingState<Long> sum =
                        getRuntimeContext().getReducingState(new ReducingStateDescriptor<>("sum", Long::sum));
                sum.add(n);
                return sum.get();
            }
        }));
        assertThat(Set.copyOf(differences.subList(keys, 2 * keys))).containsExactly((long) keys);
        assertThat(sums.subList(keys, 2 * keys))
                .isEqualTo(
                        LongStream.range(0, keys).map(n -> 2 * n + keys).boxed().toList());
    }

    @Test
    void resultsSurviveRestarts() {
        List<Count> sums = sink(env.setBatchSize(2)
                .fromData("a", "b", "c", "a", "b", "a")
                .map(word -> new Count(word, 1))
                .keyBy("word")
                .sum("count")
                .uid("sum"));
        Restarted.execute(env, "sum", Clock.system());
        assertThat(sums).map(Count::toString).containsExactlyInAnyOrder("a1", "a2", "a3", "b1", "b2", "c1");
    }
}
