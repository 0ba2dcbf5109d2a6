package dev.mullion.columns.key;

import org.jspecify.annotations.Nullable;

/**
 * Java has no prefetch instruction. A probe of a large table waits for memory behind a branch that cannot be predicted,
 * so the waits follow each other. A loop without branches that first reads the same places lets them overlap.
 */
final class Lookahead {
    /** Few enough for their cache lines to stay in the first level. */
    static final int ROWS = 256;
    /** A table up to this size is in the second level anyway. */
    static final int CACHED_SLOTS = 1 << 16;

    private int @Nullable [] scratch;

    /** Takes what was read, so that the compiler cannot drop the reading. Small tables never ask for it. */
    int[] scratch() {
        if (scratch == null) {
            scratch = new int[ROWS];
        }
        return scratch;
    }
}
