package dev.mullion.columns.key;

import dev.mullion.columns.vector.ConstantVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Vector;
import java.util.List;

/**
 * The values of a column other than null, in little space. It may claim to hold a value that it lacks, and never the
 * reverse. Integers of different widths are alike. It is read-only, so threads may share it.
 */
public sealed interface KeySet permits KeyBitmap, KeyBloomFilter {
    static KeySet of(List<Vector> parts) {
        List<FlatVector> flat = parts.stream()
                .filter(part -> !(part instanceof ConstantVector && part.isNull(0)))
                .map(Vector::flatten)
                .toList();
        KeyExtent extent = KeyExtent.of(flat);
        // A bitmap of two megabytes is still quicker to ask than a hash.
        return extent.isDense() || extent.spansAtMost(1 << 24)
                ? new KeyBitmap(flat, extent)
                : new KeyBloomFilter(flat, extent);
    }

    boolean isEmpty();

    /** Writes the numbers of the rows whose value may be in the set to {@code rows}, and returns how many they are. The set is not empty. */
    int select(Vector values, int[] rows);

    /** Whether the set may have a value in the range, if it is one of ints or longs, and otherwise any value. */
    boolean overlaps(long min, long max);
}
