package dev.mullion.columns;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.key.KeyHash;
import dev.mullion.columns.key.RowSort;
import dev.mullion.columns.key.SortOrder;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class KeysTest {
    /** A stream does this. If each read copied all the keys, it would take many minutes. */
    @Test
    void wideKeysCanBeReadBetweenAdditions() {
        DecimalType wide = new DecimalType(38, 0);
        GroupTable table = new GroupTable(List.of(wide));
        for (int key = 0; key < 200_000; key++) {
            table.add(new Batch(1, Values.constant(wide, BigDecimal.valueOf(key), 1)));

            assertThat(Values.get(table.keys(new int[] {key / 2}, 0, 1).column(0), 0, wide))
                    .isEqualTo(BigDecimal.valueOf(key / 2));
        }
    }

    @Property(tries = 300, seed = "1")
    void sortingIsStableAndFollowsSql(@ForAll long seed) {
        RandomColumns data = new RandomColumns(seed);
        List<SortOrder> orders = new ArrayList<>();
        Comparator<Integer> expected = (unusedA, unusedB) -> 0;
        for (int i = 0; i < data.types.size(); i++) {
            int column = i;
            SortOrder order = new SortOrder(data.random.nextBoolean(), data.random.nextBoolean());
            Comparator<Object> ascending = RandomColumns::compare;
            Comparator<Object> values = order.descending() ? ascending.reversed() : ascending;
            orders.add(order);
            expected = expected.thenComparing(
                    row -> data.rows.get(row).get(column),
                    order.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
        }
        Batch batch = data.batch(0, data.size);

        int[] sorted = RowSort.sort(batch, orders);

        assertThat(Arrays.stream(sorted).boxed().toList())
                .isEqualTo(
                        IntStream.range(0, data.size).boxed().sorted(expected).toList());
        assertThat(Rows.pick(RowSort.prefixes(batch.column(0), orders.getFirst()), sorted, 0, sorted.length))
                .isSorted();
    }

    @Property(tries = 300, seed = "2")
    void groupsAreNumberedAsTheyFirstAppear(@ForAll long seed) {
        RandomColumns data = new RandomColumns(seed);
        Map<List<Object>, Integer> numbers = new TreeMap<>(RandomColumns::compare);
        GroupTable table = new GroupTable(data.types);
        for (Batch batch : data.batches()) {
            List<List<Object>> rows = data.read(batch);
            assertThat(table.find(batch))
                    .isEqualTo(rows.stream()
                            .mapToInt(row -> numbers.getOrDefault(row, -1))
                            .toArray());
            rows.forEach(row -> numbers.putIfAbsent(row, numbers.size()));
            assertThat(table.add(batch))
                    .isEqualTo(rows.stream().mapToInt(numbers::get).toArray());
        }
        int[] all = Rows.range(0, numbers.size());
        assertThat(data.read(table.keys(all, 0, all.length)).stream()
                        .mapToInt(numbers::get)
                        .toArray())
                .isEqualTo(all);
    }

    /** Large batches of evenly spaced values take the grid. They drift, and have nulls and strays off the spacing. */
    @Property(tries = 200, seed = "4")
    void evenlySpacedKeysAreNumberedAsTheyFirstAppear(@ForAll long seed) {
        Random random = new Random(seed);
        long[] origins = {0, -7, Integer.MAX_VALUE - 20, Long.MAX_VALUE - 50, Long.MIN_VALUE, 1_700_000_000_000_000L};
        long[] steps = {1, 2, 3, 60_000_000, 1L << 61, Long.MAX_VALUE / 5};
        long origin = origins[random.nextInt(origins.length)];
        long step = steps[random.nextInt(steps.length)];
        int spread = 1 + random.nextInt(40);
        int drift = random.nextInt(3) * random.nextInt(20);
        GroupTable table = new GroupTable(List.of(ScalarType.BIGINT, ScalarType.INT));
        Map<List<Object>, Integer> numbers = new HashMap<>();
        for (int batch = 0; batch < 6; batch++) {
            int size = 600;
            long[] longs = new long[size];
            int[] ints = new int[size];
            boolean[] longNulls = random.nextBoolean() ? null : new boolean[size];
            boolean[] intNulls = random.nextBoolean() ? null : new boolean[size];
            int[] expected = new int[size];
            for (int row = 0; row < size; row++) {
                longs[row] = origin
                        + step * (batch * drift + random.nextInt(spread))
                        + (random.nextInt(200) == 0 ? random.nextInt(3) * random.nextLong() + 1 : 0);
                ints[row] = random.nextInt(200) == 0 ? random.nextInt() : (int) origin + random.nextInt(spread);
                List<Object> key = Arrays.asList(longs[row], ints[row]);
                if (longNulls != null && (longNulls[row] = random.nextInt(9) == 0)) {
                    key.set(0, null);
                }
                if (intNulls != null && (intNulls[row] = random.nextInt(9) == 0)) {
                    key.set(1, null);
                }
                expected[row] = numbers.computeIfAbsent(key, added -> numbers.size());
            }
            Batch keys = new Batch(size, new LongVector(size, longs, longNulls), new IntVector(size, ints, intNulls));

            assertThat(table.add(keys)).isEqualTo(expected);
            assertThat(table.find(keys)).isEqualTo(expected);
        }
    }

    @Property(tries = 2000, seed = "5")
    void stringsOfAnyLengthCompareByTheirBytes(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] first = new byte[50];
        random.nextBytes(first);
        byte[] second = first.clone();
        second[random.nextInt(50)] = (byte) random.nextInt();
        int end = 3 + random.nextInt(45);
        Bytes a = new Bytes(first, 3, end);
        Bytes b = new Bytes(second, 3, random.nextBoolean() ? end : 3 + random.nextInt(45));
        int order = Integer.signum(Arrays.compareUnsigned(a.toArray(), b.toArray()));

        assertThat(Integer.signum(a.compareTo(b))).isEqualTo(order);
        assertThat(a.equals(b)).isEqualTo(order == 0);
    }

    @Property(tries = 150, seed = "3")
    void equalKeysHashAlikeInAnyEncoding(@ForAll long seed) {
        RandomColumns data = new RandomColumns(seed);
        Map<List<Object>, Long> hashes = new TreeMap<>(RandomColumns::compare);
        for (Batch batch : data.batches()) {
            long[] found = KeyHash.of(batch);
            List<List<Object>> rows = data.read(batch);
            for (int row = 0; row < found.length; row++) {
                hashes.putIfAbsent(rows.get(row), found[row]);
                assertThat(found[row]).isEqualTo(hashes.get(rows.get(row)));
            }
        }
    }
}
