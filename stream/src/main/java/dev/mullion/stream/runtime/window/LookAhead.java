package dev.mullion.stream.runtime.window;

import dev.mullion.stream.runtime.KeyTable;
import org.jspecify.annotations.Nullable;

/**
 * Reads what the next elements or firings will need. A lookup is a chain of cache misses, each of which waits for the one
 * before. Taking one link at a time for many keys lets the processor wait for them all at once.
 */
final class LookAhead {
    /** Any more would push the first out of the cache again. */
    private static final int MAX_PANES_OF_KEY = 12;

    private final KeyTable<Pane> keys;

    /** Keeps the compiler from dropping the reads. */
    @SuppressWarnings("UnusedVariable")
    private long checksum;

    LookAhead(KeyTable<Pane> keys) {
        this.keys = keys;
    }

    /** Reads the newest {@code depth} panes of the keys with these hashes. */
    void forElements(long[] hashes, int from, int to, int depth) {
        int[] ids = keys.prefetch(hashes, from, to);
        int count = ids.length;
        @Nullable Pane[] panes = new Pane[count];
        for (int i = 0; i < count; i++) {
            panes[i] = keys.value(ids[i]);
        }
        for (int level = Math.min(depth, MAX_PANES_OF_KEY); level > 0; level--) {
            read(panes);
            for (int i = 0; i < count && level > 1; i++) {
                Pane pane = panes[i];
                panes[i] = pane == null ? null : pane.older;
            }
        }
    }

    /** Reads the panes, and what closing them will change. */
    void forFirings(@Nullable Pane[] panes) {
        read(panes);
        long[] hashes = new long[panes.length];
        int count = 0;
        long sum = 0;
        for (Pane pane : panes) {
            if (pane != null && pane.newer != null) {
                sum += pane.newer.last;
            } else if (pane != null) {
                hashes[count++] = keys.hash(pane.key);
            }
        }
        keys.prefetch(hashes, 0, count);
        checksum += sum;
    }

    private void read(@Nullable Pane[] panes) {
        long sum = 0;
        for (Pane pane : panes) {
            sum += pane == null ? 0 : pane.last + (pane.index == null ? 0 : 1);
        }
        for (Pane pane : panes) {
            sum += pane == null ? 0 : KeyTable.touch(pane.contents);
        }
        checksum += sum;
    }
}
