package dev.mullion.function.kernel;

import dev.mullion.columns.vector.Growth;

/** Merges of one group into another that are listed first, so that each accumulator runs them in one call. */
public final class Merges {
    private int[] into = new int[0];
    private int[] from = new int[0];
    private int count;

    /** Makes room for so many, which spares a long list its growing. */
    public void reserve(int capacity) {
        into = Growth.ensure(into, capacity);
        from = Growth.ensure(from, capacity);
    }

    public void add(int target, int source) {
        if (count == into.length) {
            reserve(count + 8);
        }
        into[count] = target;
        from[count++] = source;
    }

    public boolean isEmpty() {
        return count == 0;
    }

    /** Runs them in order. */
    public void run(Accumulator target, Accumulator source) {
        target.merge(into, source, from, count);
    }

    public void clear() {
        count = 0;
    }
}
