package dev.mullion.engine.rank;

import java.util.Arrays;
import java.util.Comparator;

/** A row of a {@link Leaderboard}. Entries sort by their keys, then their content, then their arrival. */
final class Entry {
    static final Comparator<Entry> ORDER = (a, b) -> {
        int order = a.compareRow(b);
        return order != 0 ? order : Long.compare(a.arrival, b.arrival);
    };

    /** The ORDER BY keys, as {@link SortBytes}. */
    final byte[] key;
    /** The whole row as bytes if the input updates, so that a withdrawal finds it, and otherwise empty. */
    final byte[] content;

    final long arrival;
    /** The row's number in the operator's pool. */
    int row;
    /** The number under which the row is in the result, or 0 if it is not. */
    int shown;

    Entry(byte[] key, byte[] content, long arrival, int row) {
        this.key = key;
        this.content = content;
        this.arrival = arrival;
        this.row = row;
    }

    int compareRow(Entry other) {
        int order = Arrays.compareUnsigned(key, other.key);
        return order != 0 ? order : Arrays.compareUnsigned(content, other.content);
    }
}
