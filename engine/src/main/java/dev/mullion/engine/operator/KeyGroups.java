package dev.mullion.engine.operator;

import dev.mullion.columns.key.KeyHash;
import dev.mullion.columns.vector.Batch;

/** The units in which keys are spread over instances, both by exchanges and in stored state. */
public final class KeyGroups {
    private static final int BITS = 7;

    public static final int COUNT = 1 << BITS;

    private KeyGroups() {}

    /** The group of each row of {@code keys}. */
    public static int[] of(Batch keys) {
        long[] hashes = KeyHash.of(keys);
        int[] groups = new int[hashes.length];
        for (int row = 0; row < groups.length; row++) {
            groups[row] = ofHash(hashes[row]);
        }
        return groups;
    }

    /** The group of a key that is one BIGINT. */
    public static int of(long key) {
        return ofHash(KeyHash.of(key));
    }

    /** The instance that has a group. */
    public static int owner(int group, int instances) {
        return group * instances / COUNT;
    }

    /** The first group of an instance. Its groups end where those of the next one start. */
    public static int first(int instance, int instances) {
        return Math.ceilDiv(instance * COUNT, instances);
    }

    private static int ofHash(long hash) {
        return (int) (hash >>> (Long.SIZE - BITS));
    }
}
