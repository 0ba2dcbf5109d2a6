package dev.mullion.function.aggregate;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import java.util.ArrayList;
import java.util.List;

/** One value of any type for each group, in memory that follows the number of groups. */
final class ChosenValues {
    private static final int NONE = -1;

    /** How many replaced values are kept at least before they are cleared out. */
    private static final int SLACK = 256;

    private final DataType type;

    /** The values that have been chosen, end to end. */
    private final List<Vector> pool = new ArrayList<>();

    private int poolSize;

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
        for (int i = count - 1; i >= 0; i--) {
            if (chosen[groups[i]] < poolSize) {
                chosen[groups[i]] = poolSize + size;
                kept[size++] = rows[i];
            }
        }
        pool.add(values.take(kept, size).flatten()); // A dictionary would hold on to all its entries.
        poolSize += size;
        if (poolSize > 2L * chosen.length + SLACK) {
            dropReplacedValues();
        }
    }

    /** Gives the value of {@code source}'s group {@code from[i]}, which has one, to group {@code into[i]}, in order. */
    void copy(int[] into, ChosenValues source, int[] from, int count) {
        if (source == this) {
            for (int i = 0; i < count; i++) {
                chosen[into[i]] = chosen[from[i]];
            }
        } else {
            set(into, source.values(), Rows.pick(source.chosen, from, 0, count), count);
        }
    }

    /** The values, which are null for groups that have none. */
    Vector write(int groups) {
        return Vectors.takeOrNull(values(), type, chosen, groups);
    }

    private Vector values() {
        return pool.size() == 1 ? pool.getFirst() : keep(pool.isEmpty() ? Values.empty(type) : Vectors.concat(pool));
    }

    private Vector keep(Vector values) {
        pool.clear();
        pool.add(values);
        poolSize = values.size();
        return values;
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
        keep(values().take(live, size));
    }
}
