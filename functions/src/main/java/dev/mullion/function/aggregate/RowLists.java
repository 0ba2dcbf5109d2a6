package dev.mullion.function.aggregate;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.function.kernel.Elements;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of consecutive groups, one group after the other.
 *
 * @param offsets where each group's rows start, and then where the last one's end
 * @param distinct whether it is known that no group has two equal rows
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record RowLists(int firstGroup, int[] offsets, Batch rows, boolean distinct) {
    /** Sorts rows by their groups, keeping the order within each. There is at least one row. */
    static RowLists byGroup(int[] groups, Batch rows) {
        int size = rows.size();
        int least = Integer.MAX_VALUE;
        int greatest = 0;
        boolean sorted = true;
        for (int row = 0; row < size; row++) {
            sorted &= groups[row] >= greatest;
            least = Math.min(least, groups[row]);
            greatest = Math.max(greatest, groups[row]);
        }
        int[] offsets = new int[greatest - least + 2];
        for (int row = 0; row < size; row++) {
            offsets[groups[row] - least + 1]++;
        }
        for (int i = 1; i < offsets.length; i++) {
            offsets[i] += offsets[i - 1];
        }
        if (sorted) {
            return new RowLists(least, offsets, rows, false);
        }
        int[] next = offsets.clone();
        int[] order = new int[size];
        for (int row = 0; row < size; row++) {
            order[next[groups[row] - least]++] = row;
        }
        return new RowLists(least, offsets, rows.take(order, size), false);
    }

    int groups() {
        return offsets.length - 1;
    }

    /** The rows of group {@code firstGroup + index}, or null if it has none. */
    @Nullable
    Rope rope(int index) {
        int from = offsets[index];
        int to = offsets[index + 1];
        return from == to ? null : new Rope.Run(rows, from, to, distinct || to - from == 1);
    }

    /** For each row, its group's distance from the first group. */
    int[] indexOfRows() {
        return Elements.owners(offsets, groups());
    }

    /**
     * Keeps the first of each group's equal rows. The table numbers the values alone, so it stays far smaller than one
     * of groups and values would.
     */
    RowLists withoutDuplicates(List<DataType> types) {
        if (distinct) {
            return this;
        }
        GroupTable table = new GroupTable(types);
        int[] numbers = table.add(rows);
        int[] lastSeenIn = new int[table.size()];
        int[] keptOffsets = new int[offsets.length];
        int[] kept = numbers; // Each number is read before its place is written.
        int size = 0;
        for (int next = 1; next < offsets.length; next++) {
            for (int row = offsets[next - 1]; row < offsets[next]; row++) {
                int number = numbers[row];
                kept[size] = row;
                size += lastSeenIn[number] == next ? 0 : 1;
                lastSeenIn[number] = next;
            }
            keptOffsets[next] = size;
        }
        return new RowLists(firstGroup, keptOffsets, size == rows.size() ? rows : rows.take(kept, size), true);
    }
}
