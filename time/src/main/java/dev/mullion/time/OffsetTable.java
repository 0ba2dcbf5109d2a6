package dev.mullion.time;

import java.util.Arrays;

/** A step function from a time to a zone's offset, both in microseconds, looked up in constant time. */
final class OffsetTable {
    /** A bucket is about 51 days, so hardly any holds two changes. */
    private static final int BUCKET_BITS = 42;

    private static final int FIRST_BUCKET = -960;
    private static final int BUCKETS = 1920;

    /** The table answers for times before this one, in 2103. */
    static final long END = (long) (FIRST_BUCKET + BUCKETS) << BUCKET_BITS;

    /** An offset without its six low bits, which are zero, fits an {@code int}. */
    private static final int ZERO_BITS = 6;

    /** Stands for the change in a bucket that has several. */
    private static final long CROWDED = Long.MIN_VALUE;

    private final long[] changes;
    private final long[] offsets;

    /** Two words a bucket: the time of its change, and the offsets before (low half) and after it (high half). */
    private final long[] buckets = new long[2 * BUCKETS];

    /** {@code offsets[i]} holds until {@code changes[i]}, and the last one from then on. */
    OffsetTable(long[] changes, long[] offsets) {
        this.changes = changes;
        this.offsets = offsets;
        int next = 0;
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            long end = (long) (FIRST_BUCKET + bucket + 1) << BUCKET_BITS;
            int first = next;
            while (next < changes.length && changes[next] < end) {
                next++;
            }
            buckets[2 * bucket] = next == first ? end : next == first + 1 ? changes[first] : CROWDED;
            buckets[2 * bucket + 1] =
                    ((offsets[next] >> ZERO_BITS) << 32) | ((offsets[first] >> ZERO_BITS) & 0xffff_ffffL);
        }
    }

    /** The offset at a time before {@link #END}. */
    long at(long time) {
        int index = 2 * ((int) (time >> BUCKET_BITS) - FIRST_BUCKET);
        long change = index < 0 ? CROWDED : buckets[index];
        if (change == CROWDED) {
            return search(time);
        }
        // Arithmetic picks the half, since shuffled times would mispredict a branch.
        int shift = (int) ((change - 1 - time) >> 63) & 32;
        return (long) (int) (buckets[index + 1] >> shift) << ZERO_BITS;
    }

    private long search(long time) {
        int found = Arrays.binarySearch(changes, time);
        return offsets[found >= 0 ? found + 1 : -found - 1];
    }
}
