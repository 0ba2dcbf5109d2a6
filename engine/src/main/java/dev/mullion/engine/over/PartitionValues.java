package dev.mullion.engine.over;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.IntVector;
import java.util.ArrayList;
import java.util.List;

/** Numbers the distinct values of each partition, in the order they first appear. */
final class PartitionValues {
    private final GroupTable table;

    PartitionValues(List<DataType> types) {
        List<DataType> withKey = new ArrayList<>(types);
        withKey.add(ScalarType.INT);
        table = new GroupTable(withKey);
    }

    int size() {
        return table.size();
    }

    int[] add(int[] keys, Batch values) {
        return table.add(values.append(new IntVector(values.size(), keys, null)));
    }

    /** The values with the first {@code count} of the numbers, and their partitions. */
    Tracker.Saved get(int[] numbers, int count) {
        Batch rows = table.keys(numbers, 0, count);
        int last = rows.width() - 1;
        return new Tracker.Saved(((IntVector) rows.column(last).flatten()).values(), rows.selectRange(0, last));
    }
}
