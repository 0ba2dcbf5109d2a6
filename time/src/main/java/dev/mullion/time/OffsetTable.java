package dev.mullion.time;

import java.util.Arrays;

/** A step function from a time to a zone's offset, both in microseconds, looked up in constant time. */
final class OffsetTable {
    /** A bucket is about 102 days, so few hold more than one change. */
    private static final int BUCKET_BITS = 43;

    private static final int FIRST_BUCKET = -720;
    private static final int BUCKETS = 1200;

    /** The table answers for times before this one, in 2103. */
    static final long END = (long) (FIRST_BUCKET + BUCKETS) << BUCKET_BITS;

    /** In 1769, before any zone left its local mean time. */
    private static final long START = (long) FIRST_BUCKET << BUCKET_BITS;

    private final long[] changes;
    private final long[] offsets;
    private final short[] firstChange = new short[BUCKETS];

    /** {@code offsets[i]} holds until {@code changes[i]}, and the last one from then on. */
    OffsetTable(long[] changes, long[] offsets) {
        this.changes = Arrays.copyOf(changes, changes.length + 1);
        this.changes[changes.length] = END;
        this.offsets = offsets;
        short change = 0;
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            while (this.changes[change] < START + ((long) bucket << BUCKET_BITS)) {
                change++;
            }
            firstChange[bucket] = change;
        }
    }

    /** The offset at a time before {@link #END}. */
    long at(long time) {
        if (time < START) {
            return offsets[0];
        }
        int change = firstChange[(int) (time >> BUCKET_BITS) - FIRST_BUCKET];
        // The first step is arithmetic, since shuffled times would mispredict a branch.
        change += (int) ((changes[change] - 1 - time) >>> 63);
        while (time >= changes[change]) {
            change++;
        }
        return offsets[change];
    }
}
