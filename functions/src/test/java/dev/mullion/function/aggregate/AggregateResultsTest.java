package dev.mullion.function.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Values;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Accumulator;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Compares aggregates with plain Java over boxed values, on enough rows that their stores are cleared out and chunked. */
class AggregateResultsTest {
    private static final int BATCH_SIZE = 1000;

    private final Random random = new Random(11);

    @Test
    void exactSumsAreNullOnlyIfTheWholeSumIsTooLarge() {
        for (int trial = 0; trial < 6; trial++) {
            Batch longs = new Samples(random, true).batch(List.of(ScalarType.BIGINT), 3000);
            check(BoundAggregate.of("try_sum", ScalarType.BIGINT), longs, 200, values -> {
                BigDecimal sum = sum(values);
                return values.isEmpty() || sum.toBigInteger().bitLength() > 63 ? null : (Object) sum.longValue();
            });
            Batch wide = new Samples(random, true).batch(List.of(Samples.WIDE), 3000);
            check(
                    BoundAggregate.of("try_sum", Samples.WIDE),
                    wide,
                    200,
                    values -> values.isEmpty() || sum(values).precision() > 38 ? null : sum(values));
        }
    }

    @Test
    void decimalAveragesRoundHalvesAwayFromZero() {
        for (int precision : new int[] {4, 14, 18, 30}) {
            DataType type = new DecimalType(precision, 2);
            check(
                    BoundAggregate.of("avg", type),
                    new Samples(random, true).batch(List.of(type), 6400),
                    200,
                    values -> values.isEmpty()
                            ? null
                            : sum(values).divide(BigDecimal.valueOf(values.size()), 6, RoundingMode.HALF_UP));
        }
    }

    @Test
    void chosenValuesSurviveManyReplacements() {
        Batch rising = column(ScalarType.STRING, 150_000, row -> "key" + (1_000_000 + row));
        check(BoundAggregate.of("max", ScalarType.STRING), rising, 3, List::getLast);
        check(BoundAggregate.of("min", ScalarType.STRING), rising, 3, List::getFirst);
        check(BoundAggregate.of("last", ScalarType.STRING), rising, 50, List::getLast);
        check(BoundAggregate.of("first", ScalarType.STRING), rising, 50, List::getFirst);
    }

    @Test
    void stringsCompareAsTheirBytesDo() {
        Comparator<Object> order = Comparator.comparing(value -> Bytes.of((String) value));
        for (int trial = 0; trial < 12; trial++) {
            Batch rows = new Samples(random, false).batch(List.of(ScalarType.STRING), 2000);
            check(
                    BoundAggregate.of("min", ScalarType.STRING),
                    rows,
                    300,
                    values -> values.stream().min(order).orElse(null));
            check(
                    BoundAggregate.of("max", ScalarType.STRING),
                    rows,
                    300,
                    values -> values.stream().max(order).orElse(null));
        }
    }

    @Test
    void listsAndSetsKeepTheOrderOfTheirRows() {
        Batch rows = column(ScalarType.BIGINT, 150_000, row -> random.nextLong(5000));
        for (int groups : new int[] {1, 7, 30_000}) {
            check(BoundAggregate.of("collect_list", ScalarType.BIGINT), rows, groups, values -> values);
            check(
                    BoundAggregate.of("collect_set", ScalarType.BIGINT),
                    rows,
                    groups,
                    values -> values.stream().distinct().toList());
            check(
                    BoundAggregate.of("count", ScalarType.BIGINT).distinct(),
                    rows,
                    groups,
                    values -> values.stream().distinct().count());
        }
    }

    @Test
    void aWrittenDistinctStateHoldsEachValueOnce() {
        Accumulator count =
                BoundAggregate.of("count", ScalarType.INT).distinct().create(1);
        for (int batch = 0; batch < 100; batch++) {
            count.add(new int[BATCH_SIZE], column(ScalarType.INT, BATCH_SIZE, row -> row % 10));
        }
        assertThat(((ArrayVector) count.write(1).column(0)).elements().size()).isEqualTo(10);
    }

    @Test
    void percentilesAreThoseOfTheSortedValues() {
        List<Double> fractions = List.of(0.75, 0.0, 0.5, 1.0, 0.25, 0.25);
        Literal argument = new Literal(fractions, new ArrayType(ScalarType.DOUBLE, true));
        for (int bound : new int[] {2, 30, 1_000_000}) {
            Batch rows = column(ScalarType.DOUBLE, 20_000, row -> (double) random.nextInt(-bound, bound));
            check(BoundAggregate.of("percentile", ScalarType.DOUBLE, argument), rows, 40, values -> {
                double[] sorted =
                        values.stream().mapToDouble(Double.class::cast).sorted().toArray();
                return fractions.stream()
                        .map(fraction -> interpolate(sorted, fraction * (sorted.length - 1)))
                        .toList();
            });
        }
    }

    @Test
    void aLargeMeanDoesNotSwampTheVariance() {
        Batch rows = column(ScalarType.DOUBLE, 4, row -> 1e15 + 12 * row);
        assertThat(BoundAggregate.of("var_pop", ScalarType.DOUBLE).inOneGo(1, new int[4], rows))
                .containsExactly(180.0);
    }

    @Test
    void aLongChainOfMergesIsWalkedWithoutRecursion() {
        int size = 200_000;
        BoundAggregate list = BoundAggregate.of("collect_list", ScalarType.INT);
        Accumulator accumulator = list.create(size);
        accumulator.add(Rows.range(0, size), column(ScalarType.INT, size, row -> row));
        accumulator.merge(new int[size - 1], accumulator, Rows.range(1, size - 1), size - 1);
        assertThat(list.boxed(accumulator.result(1)).getFirst())
                .isEqualTo(IntStream.range(0, size).boxed().toList());
    }

    private static double interpolate(double[] sorted, double position) {
        double low = sorted[(int) position];
        return low + (position - Math.floor(position)) * (sorted[(int) Math.ceil(position)] - low);
    }

    private static BigDecimal sum(List<Object> values) {
        return values.stream().map(value -> new BigDecimal(value.toString())).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static Batch column(DataType type, int size, IntFunction<Object> valueOfRow) {
        return new Batch(
                size,
                Values.toVector(
                        type, IntStream.range(0, size).mapToObj(valueOfRow).toList()));
    }

    /** Deals the rows to random groups. The oracle gets the values of one group that are not null. */
    private void check(
            BoundAggregate aggregate, Batch rows, int groups, Function<List<Object>, @Nullable Object> oracle) {
        int[] groupOfRow = random.ints(rows.size(), 0, groups).toArray();
        Accumulator accumulator = aggregate.create(groups);
        for (int from = 0; from < rows.size(); from += BATCH_SIZE) {
            int count = Math.min(BATCH_SIZE, rows.size() - from);
            accumulator.add(Arrays.copyOfRange(groupOfRow, from, from + count), rows.slice(from, count));
        }
        List<List<Object>> valuesOfGroup =
                Stream.<List<Object>>generate(ArrayList::new).limit(groups).toList();
        for (int row = 0; row < rows.size(); row++) {
            Object value = Values.get(rows.column(0), row, aggregate.types().getFirst());
            if (value != null) {
                valuesOfGroup.get(groupOfRow[row]).add(value);
            }
        }
        List<@Nullable Object> expected = new ArrayList<>();
        valuesOfGroup.forEach(values -> expected.add(oracle.apply(values)));
        assertThat(aggregate.boxed(accumulator.result(groups)))
                .as(aggregate.label())
                .isEqualTo(expected);
    }
}
