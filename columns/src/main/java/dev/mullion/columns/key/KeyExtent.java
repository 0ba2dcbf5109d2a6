package dev.mullion.columns.key;

import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import java.util.List;

/**
 * How many values other than null some vectors have, and between which bounds if they are ints or longs. Others are
 * given the widest bounds.
 */
record KeyExtent(long count, long min, long max) {
    private static final int MAX_BITS_PER_VALUE = 256;
    private static final long MAX_BITS = 1L << 30;

    static KeyExtent of(List<FlatVector> parts) {
        long count = 0;
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (FlatVector part : parts) {
            if (!(part instanceof IntVector || part instanceof LongVector)) {
                return new KeyExtent(parts.stream().mapToLong(FlatVector::size).sum(), Long.MIN_VALUE, Long.MAX_VALUE);
            }
            long[] words = Sortable.words(part);
            for (int row = 0; row < part.size(); row++) {
                if (!part.isNull(row)) {
                    count++;
                    min = Math.min(min, words[row]);
                    max = Math.max(max, words[row]);
                }
            }
        }
        return count == 0 ? new KeyExtent(0, 0, 0) : new KeyExtent(count, min, max);
    }

    /** Whether a bit for each number between the bounds takes no more space than a hash table. */
    boolean isDense() {
        return spansAtMost(Math.min(MAX_BITS, MAX_BITS_PER_VALUE * (count + 1)));
    }

    boolean spansAtMost(long numbers) {
        return Long.compareUnsigned(max - min, numbers) < 0;
    }
}
