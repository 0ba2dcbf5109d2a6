package dev.mullion.engine.aggregate;

import java.util.Arrays;

/** Merges of one group into another that are listed first, so that each accumulator runs them in one call. */
public final class Merges {
    private int[] into = new int[8];
    private int[] from = new int[8];
    private int count;

    public void add(int target, int source) {
        if (count == into.length) {
            into = Arrays.copyOf(into, 2 * count);
            from = Arrays.copyOf(from, 2 * count);
        }
        into[count] = target;
        from[count++] = source;
    }

    public boolean isEmpty() {
        return count == 0;
    }

    /** Runs the merges in order and forgets them. They go into groups below {@code groups}. */
    public void run(Accumulators target, int groups, Accumulators source) {
        for (int i = 0; i < target.each().size() && count > 0; i++) {
            target.each().get(i).ensureGroups(groups);
            target.each().get(i).merge(into, source.each().get(i), from, count);
        }
        count = 0;
    }
}
