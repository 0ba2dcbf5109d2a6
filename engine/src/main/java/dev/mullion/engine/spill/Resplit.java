package dev.mullion.engine.spill;

import dev.mullion.columns.key.KeyHash;
import dev.mullion.columns.memory.BatchStore;
import dev.mullion.engine.operator.KeyGroups;
import dev.mullion.engine.operator.OperatorContext;

/** Splits rows further that an exchange, or an earlier split, has brought together by the hash of their key. */
public final class Resplit {
    private static final int BITS = 5;
    private static final int BUCKETS = 1 << BITS;
    private static final int KEY_GROUP_BITS = Integer.numberOfTrailingZeros(KeyGroups.COUNT);

    private Resplit() {}

    /** Splits by bits of the hash that neither key groups nor the {@code depth} splits before have used. */
    public static Scatter byHash(OperatorContext context, BatchStore store, int[] keys, int depth) {
        return new Scatter(context.memory(), store, BUCKETS, batch -> {
            context.checkWanted();
            long[] hashes = KeyHash.of(batch.select(keys));
            int[] buckets = new int[hashes.length];
            for (int row = 0; row < buckets.length; row++) {
                buckets[row] = (int) (Long.rotateLeft(hashes[row], KEY_GROUP_BITS + BITS * depth) >>> -BITS);
            }
            return buckets;
        });
    }

    /** Moves the bucket's rows to the scatter, and returns that. */
    public static Scatter fill(Scatter scatter, Scatter.Bucket rows) {
        rows.drain().forEach(scatter::add);
        scatter.flush();
        return scatter;
    }
}
