package dev.mullion.engine.aggregate;

import dev.mullion.columns.key.Buckets;
import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.vector.Batch;
import java.util.function.Consumer;

/** The keys that a large share of a sample's rows have. */
final class HotKeys {
    /** A key on one row in so many doubles the load of an instance among as many. */
    private static final int ROWS_PER_HOT_ROW = 50;

    private final int[] keys;
    private final GroupTable table;

    HotKeys(Grouping grouping, Batch sample) {
        keys = grouping.keys();
        table = new GroupTable(grouping.keyTypes());
        int[] groups = new GroupTable(grouping.keyTypes()).add(sample.select(keys));
        int[] counts = new int[groups.length];
        int enough = Math.max(2, groups.length / ROWS_PER_HOT_ROW);
        for (int row = 0; row < groups.length; row++) {
            if (++counts[groups[row]] == enough) {
                table.add(sample.select(keys).slice(row, 1));
            }
        }
    }

    /** Gives the rows with a hot key, if there are any, to {@code hot}, and returns the others. */
    Batch withoutHot(Batch batch, Consumer<Batch> hot) {
        if (table.size() == 0) {
            return batch;
        }
        int[] sides = table.find(batch.select(keys));
        for (int row = 0; row < sides.length; row++) {
            sides[row] = sides[row] < 0 ? 0 : 1;
        }
        Buckets split = Buckets.of(sides, sides.length, 2);
        if (split.size(1) > 0) {
            hot.accept(batch.take(split.rows(), split.starts()[1], split.size(1)));
        }
        return batch.take(split.rows(), 0, split.size(0));
    }
}
