package dev.mullion.function.aggregate;

import dev.mullion.columns.key.RowPool;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;

/** One value of any type for each group, in memory that follows the number of groups. */
final class ChosenValues {
    private static final int NONE = -1;

    /** How many replaced values are kept at least before they are cleared out. */
    private static final int SLACK = 256;

    private final DataType type;

    /** The values that have been chosen. */
    private RowPool pool = new RowPool();

    /** Each group's value, as a row of the pool. */
    private int[] chosen = new int[0];

    ChosenValues(DataType type) {
        this.type = type;
    }

    void ensureGroups(int groups) {
        chosen = Growth.ensure(chosen, groups, NONE);
    }

    /** Gives row {@code rows[i]} of {@code values} to group {@code groups[i]}. A group's last row counts. */
    void set(int[] groups, Vector values, int[] rows, int count) {
        if (count == 0) {
            return;
        }
        int[] kept = new int[count];
        int size = 0;
        int poolSize = pool.size();
        for (int i = count - 1; i >= 0; i--) {
            if (chosen[groups[i]] < poolSize) {
                chosen[groups[i]] = poolSize + size;
                kept[size++] = rows[i];
            }
        }
        pool.add(new Batch(size, values.take(kept, size)));
        if (pool.size() > 2L * chosen.length + SLACK) {
            dropReplacedValues();
        }
    }

    /** Gives the value of {@code source}'s group {@code from[i]}, which has one, to group {@code into[i]}, in order. */
    void copy(int[] into, ChosenValues source, int[] from, int count) {
        if (source == this) {
            for (int i = 0; i < count; i++) {
                chosen[into[i]] = chosen[from[i]];
            }
        } else if (count > 0) {
            Batch values = source.pool.take(Rows.pick(source.chosen, from, 0, count), count);
            set(into, values.column(0), Rows.range(0, count), count);
        }
    }

    /** The values, which are null for groups that have none. */
    Vector write(int groups) {
        int[] rows = new int[groups];
        int[] places = new int[groups];
        int count = 0;
        for (int group = 0; group < groups; group++) {
            rows[count] = chosen[group];
            places[group] = chosen[group] == NONE ? NONE : count++;
        }
        if (count == 0) {
            return Values.constant(type, null, groups);
        }
        Vector values = pool.take(rows, count).column(0);
        return count == groups ? values : Vectors.takeOrNull(values, type, places, groups);
    }

    private void dropReplacedValues() {
        int[] live = new int[chosen.length];
        int size = 0;
        for (int group = 0; group < chosen.length; group++) {
            if (chosen[group] != NONE) {
                live[size] = chosen[group];
                chosen[group] = size++;
            }
        }
        pool = pool.keeping(live, size);
    }
}
