package dev.mullion.columns;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.key.KeyHash;
import dev.mullion.columns.key.RowSort;
import dev.mullion.columns.key.SortOrder;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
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
