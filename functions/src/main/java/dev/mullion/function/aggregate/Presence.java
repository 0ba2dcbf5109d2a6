package dev.mullion.function.aggregate;

import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Growth;
import org.jspecify.annotations.Nullable;

/** Which groups have no value yet. While every group has one, which is usual, keeping track costs nothing. */
final class Presence {
    private boolean[] empty = new boolean[0];
    private int groups;

    /** Every group before this one has a value. */
    private int firstEmpty;

    /** The groups of a written state, whose empty groups are its null rows. */
    static Presence read(FlatVector state) {
        Presence presence = new Presence();
        boolean[] nulls = state.nulls();
        presence.groups = state.size();
        if (nulls == null) {
            presence.firstEmpty = state.size();
        } else {
            presence.empty = nulls;
        }
        return presence;
    }

    void ensureGroups(int count) {
        empty = Growth.ensure(empty, count, true);
        groups = Math.max(groups, count);
    }

    void add(int[] groupOfRow, boolean @Nullable [] nulls, int size) {
        if (isComplete()) {
            return;
        }
        boolean[] flags = empty;
        for (int row = 0; row < size; row++) {
            if (nulls == null || !nulls[row]) {
                flags[groupOfRow[row]] = false;
            }
        }
    }

    void merge(int[] into, Presence source, int[] from, int count) {
        if (source.isComplete()) {
            add(into, null, count);
        } else if (!isComplete()) {
            boolean[] flags = empty;
            boolean[] others = source.empty;
            for (int i = 0; i < count; i++) {
                flags[into[i]] &= others[from[i]];
            }
        }
    }

    /** The null flags of a column with a row for each of the first {@code count} groups. */
    boolean @Nullable [] nulls(int count) {
        return isComplete() || firstEmpty >= count ? null : empty;
    }

    private boolean isComplete() {
        int group = firstEmpty;
        while (group < groups && !empty[group]) {
            group++;
        }
        firstEmpty = group;
        return group == groups;
    }
}
