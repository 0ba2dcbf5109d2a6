package dev.mullion.formats.csv;

import dev.mullion.formats.text.Words;

/**
 * Lists where delimiters and line breaks are, a few kilobytes at a time. Finding them for 64 bytes at once, apart from
 * making sense of them, spares the processor a wrong guess at the end of each field.
 */
final class SeparatorIndex {
    private static final int BLOCK = 64;
    private static final int STEP = 64 * BLOCK;

    private final long delimiters;
    private final int[] positions = new int[STEP + BLOCK];
    private int indexedUpTo;

    SeparatorIndex(int delimiter) {
        delimiters = Words.repeat(delimiter);
    }

    int[] positions() {
        return positions;
    }

    /** Makes sure that the next call of {@link #advance} starts at {@code index}. */
    void restartAt(int index) {
        indexedUpTo = index;
    }

    int indexedUpTo() {
        return indexedUpTo;
    }

    /** Replaces the positions with the next ones, and counts them. There are none only at {@code limit}. */
    int advance(byte[] text, int limit) {
        int count = 0;
        while (count == 0 && indexedUpTo < limit) {
            int end = Math.min(limit, indexedUpTo + STEP);
            for (int block = indexedUpTo; block < end; block += BLOCK) {
                count = list(separators(text, block), block, count);
            }
            while (count > 0 && positions[count - 1] >= end) {
                count--;
            }
            indexedUpTo = end;
        }
        return count;
    }

    private long separators(byte[] text, int block) {
        long bits = 0;
        for (int i = 0; i < BLOCK; i += Long.BYTES) {
            bits |= Words.gather(Words.marks(Words.get(text, block + i), delimiters)) << i;
        }
        return bits;
    }

    /** Writes four positions a turn, needed or not, so that the number of turns is easy to predict. */
    private int list(long bits, int block, int count) {
        int total = count + Long.bitCount(bits);
        for (int i = count; i < total; i += 4) {
            positions[i] = block + Long.numberOfTrailingZeros(bits);
            bits &= bits - 1;
            positions[i + 1] = block + Long.numberOfTrailingZeros(bits);
            bits &= bits - 1;
            positions[i + 2] = block + Long.numberOfTrailingZeros(bits);
            bits &= bits - 1;
            positions[i + 3] = block + Long.numberOfTrailingZeros(bits);
            bits &= bits - 1;
        }
        return total;
    }
}
