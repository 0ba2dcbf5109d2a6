package dev.mullion.engine.over;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;

/** A few longs for each partition, side by side so that one read of memory brings them all. */
final class KeyFields {
    private final int width;
    private final long initial;
    private long[] values = new long[0];

    KeyFields(int width, long initial) {
        this.width = width;
        this.initial = initial;
    }

    /** The array in which the fields of each key below {@code keyCount} start at {@code key * width}. */
    long[] ensure(int keyCount) {
        values = Growth.ensure(values, Math.multiplyExact(keyCount, width), initial);
        return values;
    }

    Tracker.Saved save(boolean[] live) {
        ensure(live.length);
        int[] keys = new int[live.length];
        int count = Rows.whereTrue(new BooleanVector(live.length, live, null), keys);
        Vector[] columns = new Vector[width];
        for (int field = 0; field < width; field++) {
            long[] column = new long[count];
            for (int i = 0; i < count; i++) {
                column[i] = values[keys[i] * width + field];
            }
            columns[field] = new LongVector(count, column, null);
        }
        return new Tracker.Saved(keys, new Batch(count, columns));
    }

    void load(int[] keys, int keyCount, Batch rows) {
        ensure(keyCount);
        for (int field = 0; field < width; field++) {
            long[] column = Sortable.words(rows.column(field).flatten());
            for (int row = 0; row < rows.size(); row++) {
                values[keys[row] * width + field] = column[row];
            }
        }
    }
}
