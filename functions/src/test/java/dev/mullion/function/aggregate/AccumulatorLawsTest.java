package dev.mullion.function.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BatchBytes;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vectors;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Aggregator;
import dev.mullion.function.kernel.Ranges;
import dev.mullion.function.window.RangeAggregates;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** However rows are split and the parts joined, every aggregate gives what it gives for the rows in one go. */
class AccumulatorLawsTest {
    private static final int TRIALS = 12;

    private interface Law {
        void check(BoundAggregate aggregate, Batch arguments, Random random);
    }

    @TestFactory
    Stream<DynamicTest> mergedPartsEqualTheWhole() {
        return forEveryAggregate((aggregate, arguments, random) -> checkParts(aggregate, arguments, random, false));
    }

    @TestFactory
    Stream<DynamicTest> storedPartsEqualTheWhole() {
        return forEveryAggregate((aggregate, arguments, random) -> checkParts(aggregate, arguments, random, true));
    }

    @TestFactory
    Stream<DynamicTest> overlappingRangesEqualEachRangeAfresh() {
        return forEveryAggregate(AccumulatorLawsTest::checkRanges);
    }

    @Test
    void everyAggregateIsAmongThoseChecked() {
        List<String> checked =
                aggregates().stream().map(each -> each.call().name()).toList();
        assertThat(AggregateFunctions.definitions())
                .allSatisfy(definition ->
                        assertThat(checked).contains(definition.names().getFirst()));
    }

    private static void checkParts(BoundAggregate aggregate, Batch arguments, Random random, boolean stored) {
        int groups = random.nextInt(1, 12);
        int[] groupOfRow = random.ints(arguments.size(), 0, groups).toArray();
        Accumulator total = aggregate.create(groups);
        for (int from = 0; from < arguments.size(); ) {
            int count = random.nextInt(1, arguments.size() - from + 1);
            boolean direct = random.nextInt(4) == 0;
            Accumulator part = direct ? total : aggregate.create(0);
            addInPieces(part, Arrays.copyOfRange(groupOfRow, from, from + count), arguments.slice(from, count), random);
            part.ensureGroups(groups);
            if (!direct) {
                int[] order = shuffled(groups, random);
                if (stored) {
                    total.merge(order, store(aggregate, part, order, random), Rows.range(0, groups), groups);
                } else {
                    total.merge(order, part, order, groups);
                }
            }
            from += count;
        }
        assertEqual(aggregate.boxed(total.result(groups)), aggregate.inOneGo(groups, groupOfRow, arguments));
    }

    private static void addInPieces(Accumulator accumulator, int[] groupOfRow, Batch arguments, Random random) {
        for (int from = 0; from < arguments.size(); ) {
            int count = Math.min(random.nextInt(1, 8), arguments.size() - from);
            int[] groups = Arrays.copyOfRange(groupOfRow, from, from + count);
            accumulator.ensureGroups(Arrays.stream(groups).max().orElseThrow() + 1);
            accumulator.add(groups, arguments.slice(from, count));
            from += count;
        }
    }

    private static Accumulator store(BoundAggregate aggregate, Accumulator part, int[] order, Random random) {
        Aggregator aggregator = aggregate.call().aggregator();
        Batch state = part.write(order.length).take(order, order.length);
        assertThat(state.width()).isEqualTo(aggregator.stateWidth());
        // A restore checks stored state against that of an empty group.
        Accumulator empty = aggregator.create();
        empty.ensureGroups(1);
        assertThat(state.columns())
                .usingElementComparator((one, other) -> Vectors.haveSameLayout(one.flatten(), other.flatten()) ? 0 : 1)
                .containsExactly(empty.write(1).columns());
        return aggregator.read(random.nextBoolean() ? state : BatchBytes.read(BatchBytes.write(state)));
    }

    private static void checkRanges(BoundAggregate aggregate, Batch arguments, Random random) {
        int size = random.nextInt(1, 30);
        boolean growing = random.nextInt(4) == 0;
        int[] starts = random.ints(size, 0, growing ? 1 : arguments.size() + 1)
                .sorted()
                .toArray();
        int[] ends = random.ints(size, 0, arguments.size() + 1).sorted().toArray();
        List<@Nullable Object> afresh = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            int count = ends[i] - starts[i];
            afresh.addAll(
                    count > 0
                            ? aggregate.inOneGo(1, new int[count], arguments.slice(starts[i], count))
                            : aggregate.boxed(aggregate.create(1).result(1)));
        }
        Aggregator aggregator = aggregate.call().aggregator();
        Ranges ranges = new Ranges(size, starts, ends, growing);
        assertEqual(aggregate.boxed(RangeAggregates.ofRows(aggregator, arguments, ranges)), afresh);
        int[] groups = shuffled(arguments.size(), random);
        Accumulator single = aggregate.create(groups.length);
        single.add(groups, arguments);
        assertEqual(aggregate.boxed(RangeAggregates.ofGroups(aggregator, single, groups, ranges)), afresh);
        aggregator.overFrames(arguments, ranges).ifPresent(results -> assertEqual(aggregate.boxed(results), afresh));
    }

    /** The last bits of a floating-point result may depend on the order of the additions. */
    private static void assertEqual(List<@Nullable Object> actual, List<@Nullable Object> expected) {
        assertThat(actual).hasSameSizeAs(expected);
        for (int i = 0; i < expected.size(); i++) {
            if (expected.get(i) instanceof Double value && Double.isFinite(value)) {
                assertThat((Double) actual.get(i)).isCloseTo(value, within(1e-9));
            } else {
                assertThat(actual.get(i)).isEqualTo(expected.get(i));
            }
        }
    }

    private static int[] shuffled(int size, Random random) {
        List<Integer> order = new ArrayList<>(IntStream.range(0, size).boxed().toList());
        Collections.shuffle(order, random);
        return order.stream().mapToInt(Integer::intValue).toArray();
    }

    private static Stream<DynamicTest> forEveryAggregate(Law law) {
        return aggregates().stream()
                .map(aggregate -> dynamicTest(aggregate.label(), () -> {
                    Random random = new Random(7);
                    for (int trial = 0; trial < TRIALS; trial++) {
                        Samples samples = new Samples(random, takesExtremes(aggregate));
                        Batch rows = samples.batch(aggregate.types(), random.nextInt(1, 80));
                        law.check(aggregate, aggregate.arguments(rows), random);
                    }
                }));
    }

    /** Huge intervals make sum and avg fail, and the doubles that huge longs become cancel each other. */
    private static boolean takesExtremes(BoundAggregate aggregate) {
        String name = aggregate.call().name();
        DataType type = aggregate.types().getFirst();
        if (name.endsWith("avg") && type == ScalarType.BIGINT) {
            return false;
        }
        if (name.equals("percentile")) {
            return aggregate.types().size() == 1;
        }
        return type.isNumeric() || !(name.equals("sum") || name.equals("avg"));
    }

    private static List<BoundAggregate> aggregates() {
        List<BoundAggregate> plain = new ArrayList<>();
        for (DataType type : Samples.SUMMABLE) {
            Stream.of("sum", "try_sum", "avg", "try_avg", "median")
                    .forEach(name -> plain.add(BoundAggregate.of(name, type)));
        }
        for (DataType type : Samples.ORDERABLE) {
            Stream.of("count", "min", "max", "first", "last", "any_value", "collect_list", "collect_set")
                    .forEach(name -> plain.add(BoundAggregate.of(name, type)));
            plain.add(BoundAggregate.of("first", type, Literal.TRUE));
            plain.add(BoundAggregate.of("last", type, Literal.TRUE));
            plain.add(BoundAggregate.of("min_by", ScalarType.STRING, type));
            plain.add(BoundAggregate.of("max_by", type, type));
        }
        Stream.of("count_if", "bool_and", "bool_or")
                .forEach(name -> plain.add(BoundAggregate.of(name, ScalarType.BOOLEAN)));
        Stream.of("var_samp", "var_pop", "stddev_samp", "stddev_pop")
                .forEach(name -> plain.add(BoundAggregate.of(name, ScalarType.DOUBLE)));
        Stream.of("covar_samp", "covar_pop", "corr", "count")
                .forEach(name -> plain.add(BoundAggregate.of(name, ScalarType.DOUBLE, ScalarType.DOUBLE)));
        Literal fractions = new Literal(List.of(0.9, 0.0, 0.3, 1.0), new ArrayType(ScalarType.DOUBLE, true));
        plain.add(BoundAggregate.of("percentile", ScalarType.DOUBLE, fractions));
        plain.add(BoundAggregate.of("percentile", ScalarType.DOUBLE, fractions, Literal.of(3L)));

        for (String name : List.of("percentile_cont", "percentile_disc")) {
            plain.add(BoundAggregate.ordered(name, ScalarType.DOUBLE, fractions));
        }
        plain.add(BoundAggregate.of("listagg", ScalarType.STRING, Literal.of("-")));
        plain.add(BoundAggregate.ordered("listagg", ScalarType.INT, ScalarType.STRING));
        Stream.of("skewness", "kurtosis", "product")
                .forEach(name -> plain.add(BoundAggregate.of(name, ScalarType.DOUBLE)));
        Stream.of("slope", "intercept", "r2", "sxx", "sxy", "syy", "avgx", "avgy", "count")
                .forEach(name -> plain.add(BoundAggregate.of("regr_" + name, ScalarType.DOUBLE, ScalarType.DOUBLE)));
        for (DataType type : List.of(ScalarType.INT, ScalarType.BIGINT)) {
            Stream.of("bit_and", "bit_or", "bit_xor").forEach(name -> plain.add(BoundAggregate.of(name, type)));
        }
        Samples.ORDERABLE.forEach(type -> plain.add(BoundAggregate.of("mode", type)));
        plain.add(BoundAggregate.of("percentile_approx", ScalarType.DOUBLE, fractions));
        plain.add(BoundAggregate.of("histogram_numeric", ScalarType.DOUBLE, Literal.of(100)));
        plain.add(BoundAggregate.of("approx_top_k", ScalarType.STRING));
        plain.add(BoundAggregate.of("approx_count_distinct", ScalarType.STRING));
        plain.add(BoundAggregate.of("approx_count_distinct", ScalarType.DOUBLE, new Literal(0.3, ScalarType.DOUBLE)));
        Literal half = new Literal(0.5, ScalarType.DOUBLE);
        plain.add(BoundAggregate.of("count_min_sketch", ScalarType.BIGINT, half, half, Literal.of(1)));
        Stream.of("bitmap_or_agg", "bitmap_and_agg")
                .forEach(name -> plain.add(BoundAggregate.of(name, ScalarType.BINARY)));

        List<BoundAggregate> all = new ArrayList<>(plain);
        for (int i = 0; i < plain.size(); i += 7) {
            all.add(plain.get(i).distinct());
            all.add(plain.get(i).filtered());
            all.add(plain.get(i).distinct().filtered());
        }
        all.add(BoundAggregate.of("count", ScalarType.STRING).distinct());
        return all;
    }
}
