package dev.mullion.function.aggregate;

import dev.mullion.columns.vector.DoubleVector;
import java.util.Arrays;

/** Finds ranks by partitioning, which takes linear time where a sort would not. */
final class Quickselect implements OrderStatistics {
    private static final int SORTED_BELOW = 16;

    private final long[] words;
    private int start;
    private int end;

    /** The last position found: no greater word lies before it, and no smaller one after. */
    private int found;

    Quickselect(double[] values, int size) {
        words = Words.of(new DoubleVector(size, values, null), 0);
    }

    @Override
    public long focus(int from, int to) {
        start = from;
        end = to;
        found = from - 1;
        return (long) to - from;
    }

    @Override
    public double at(long rank) {
        int position = start + (int) rank;
        if (position > found) {
            select(found + 1, end, position);
        } else if (position < found) {
            select(start, found, position);
        }
        found = position;
        return Words.toDouble(words[position]);
    }

    private void select(int first, int last, int position) {
        int from = first;
        int to = last;
        // Running out of rounds takes a long series of bad pivots, and then the sort bounds the cost.
        for (int rounds = 2 * Integer.SIZE; to - from >= SORTED_BELOW && rounds > 0; rounds--) {
            long pivot = median(words[from], words[(from + to) >>> 1], words[to - 1]);
            int smaller = partition(from, to, pivot);
            if (position < smaller) {
                to = smaller;
            } else if (smaller > from) {
                from = smaller;
            } else {
                from = partition(from, to, pivot + 1); // No double has the greatest word.
                if (position < from) {
                    return;
                }
            }
        }
        Arrays.sort(words, from, to);
    }

    /** Moves the words below {@code bound} to the front, without a branch, and returns where the others start. */
    private int partition(int from, int to, long bound) {
        int boundary = from;
        for (int i = from; i < to; i++) {
            long word = words[i];
            words[i] = words[boundary];
            words[boundary] = word;
            boundary += word < bound ? 1 : 0;
        }
        return boundary;
    }

    private static long median(long a, long b, long c) {
        return Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
    }
}
