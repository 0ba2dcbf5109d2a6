package dev.mullion.formats.parquet.page;

import dev.mullion.formats.SizeLimit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Room for one page at a time. Its array goes back to a small shared pool, since some writers' pages take megabytes
 * and a new array for each would have to be zeroed and collected.
 */
final class PageBuffer {
    /** Bytes that may be read past the end of any page, so that decoders can load whole words. */
    static final int SLACK = 32;

    /** A page is in memory as it is stored, decompressed, and in part as values. */
    private static final SizeLimit LIMIT = new SizeLimit(Integer.MAX_VALUE - 1024, 4);

    private static final int MAX_POOLED_BYTES = (int) new SizeLimit(64 << 20, 32).bytes();
    private static final int MAX_POOLED_ARRAYS = 64;
    private static final byte[] NONE = new byte[0];
    private static final List<byte[]> POOL = new ArrayList<>();
    private static long pooledBytes;

    private final PageRoom.Share share;
    private byte[] array = NONE;

    PageBuffer(PageRoom room) {
        share = room.newShare();
    }

    /** An array for {@code length} bytes and the slack. What the buffer held before is lost. */
    byte[] reserve(long length) {
        requireFits(length);
        int needed = (int) length + SLACK;
        if (needed > array.length) {
            // The next page is often a little longer.
            int roomy = needed + (int) Math.min(needed / 16, LIMIT.bytes() - length);
            release();
            share.resize(roomy);
            byte[] pooled = take(needed);
            array = pooled != null ? pooled : new byte[roomy];
        }
        return array;
    }

    static void requireFits(long length) {
        if (length > LIMIT.bytes()) {
            throw ParquetFault.tooLarge("a page takes", length, LIMIT);
        }
    }

    void release() {
        if (array != NONE && array.length <= MAX_POOLED_BYTES) {
            give(array);
        }
        array = NONE;
    }

    /** The shortest pooled array that is long enough. */
    private static synchronized byte @Nullable [] take(int length) {
        byte[] best = null;
        for (byte[] candidate : POOL) {
            if (candidate.length >= length && (best == null || candidate.length < best.length)) {
                best = candidate;
            }
        }
        if (best == null || best.length / 4 > length) {
            return null;
        }
        POOL.remove(best);
        pooledBytes -= best.length;
        return best;
    }

    private static synchronized void give(byte[] array) {
        POOL.add(array);
        pooledBytes += array.length;
        while (pooledBytes > MAX_POOLED_BYTES || POOL.size() > MAX_POOLED_ARRAYS) {
            pooledBytes -= POOL.removeFirst().length;
        }
    }
}
