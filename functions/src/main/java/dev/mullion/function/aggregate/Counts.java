package dev.mullion.function.aggregate;

import dev.mullion.columns.vector.ConstantVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Vector;
import org.jspecify.annotations.Nullable;

/** A number of rows for each group. */
final class Counts {
    private static final LongVector ONE = new LongVector(1, new long[] {1}, null);

    private long[] counts = new long[0];

    static Counts read(Vector state) {
        Counts read = new Counts();
        read.counts = ((LongVector) state.flatten()).values();
        return read;
    }

    void ensureGroups(int groups) {
        counts = Growth.ensure(counts, groups);
    }

    /** Counts the rows that are not {@code skipped}. */
    void add(int[] groups, boolean @Nullable [] skipped, int size) {
        long[] totals = counts;
        if (skipped == null && SingleGroup.takesAll(groups, size)) {
            totals[groups[0]] += size;
        } else if (skipped == null) {
            for (int row = 0; row < size; row++) {
                totals[groups[row]]++;
            }
        } else {
            for (int row = 0; row < size; row++) {
                totals[groups[row]] += skipped[row] ? 0 : 1;
            }
        }
    }

    /** Undoes {@link #add}. */
    void subtract(int[] groups, boolean @Nullable [] skipped, int size) {
        for (int row = 0; row < size; row++) {
            counts[groups[row]] -= skipped != null && skipped[row] ? 0 : 1;
        }
    }

    void merge(int[] into, Counts source, int[] from, int count) {
        long[] totals = counts;
        long[] others = source.counts;
        for (int i = 0; i < count; i++) {
            totals[into[i]] += others[from[i]];
        }
    }

    long get(int group) {
        return counts[group];
    }

    LongVector write(int groups) {
        return new LongVector(groups, counts, null);
    }

    /** As {@link #write}, but without a number for each group where each is one row, as before a shuffle it often is. */
    Vector writeCompactly(int groups) {
        for (int group = 0; group < groups; group++) {
            if (counts[group] != 1) {
                return write(groups);
            }
        }
        return new ConstantVector(ONE, groups);
    }

    /** Flags the groups that have no row. */
    boolean @Nullable [] empty(int groups) {
        boolean[] flags = new boolean[groups];
        for (int group = 0; group < groups; group++) {
            flags[group] = counts[group] == 0;
        }
        return Nulls.ifAny(flags, groups);
    }
}
