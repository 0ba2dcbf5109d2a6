package dev.mullion.formats.parquet.page;

/** Unpacks numbers of up to 32 bits, lowest bit first, taking as many from each loaded word as fit. */
final class BitUnpacker {
    private BitUnpacker() {}

    static void unpack(byte[] data, long bit, int width, int[] target, int from, int count) {
        int mask = (int) ((1L << width) - 1);
        int end = from + count;
        for (; from < end && (bit & 7) != 0; from++, bit += width) {
            target[from] = (int) wordAt(data, bit) & mask;
        }
        int groups = (end - from) / 8;
        int start = (int) (bit >>> 3);
        if (width <= 8) {
            eightToAWord(data, start, width, target, from, groups);
        } else if (width <= 16) {
            fourToAWord(data, start, width, target, from, groups);
        } else if (width <= 28) {
            twoToAWord(data, start, width, target, from, groups);
        } else {
            groups = 0;
        }
        bit += 8L * groups * width;
        for (from += 8 * groups; from < end; from++, bit += width) {
            target[from] = (int) wordAt(data, bit) & mask;
        }
    }

    static boolean allSet(byte[] data, long bit, int count) {
        for (int done = 0; done < count; done += 56) {
            if (Long.numberOfTrailingZeros(~wordAt(data, bit + done)) < Math.min(56, count - done)) {
                return false;
            }
        }
        return true;
    }

    /** At least 57 bits from {@code bit} on. */
    private static long wordAt(byte[] data, long bit) {
        return (long) PageBytes.LONG.get(data, (int) (bit >>> 3)) >>> (bit & 7);
    }

    private static void eightToAWord(byte[] data, int start, int width, int[] target, int from, int groups) {
        int mask = (1 << width) - 1;
        for (int group = 0; group < groups; group++, start += width) {
            long word = (long) PageBytes.LONG.get(data, start);
            putFour(word, width, mask, target, from + 8 * group);
            putFour(word >>> (4 * width), width, mask, target, from + 8 * group + 4);
        }
    }

    private static void fourToAWord(byte[] data, int start, int width, int[] target, int from, int groups) {
        int mask = (1 << width) - 1;
        for (int group = 0; group < groups; group++, start += width) {
            long second = (long) PageBytes.LONG.get(data, start + (width >> 1)) >>> (4 * (width & 1));
            putFour((long) PageBytes.LONG.get(data, start), width, mask, target, from + 8 * group);
            putFour(second, width, mask, target, from + 8 * group + 4);
        }
    }

    private static void twoToAWord(byte[] data, int start, int width, int[] target, int from, int groups) {
        int mask = (1 << width) - 1;
        long bit = 8L * start;
        for (int pair = 0; pair < 4 * groups; pair++, bit += 2L * width) {
            long word = wordAt(data, bit);
            target[from + 2 * pair] = (int) word & mask;
            target[from + 2 * pair + 1] = (int) (word >>> width) & mask;
        }
    }

    private static void putFour(long word, int width, int mask, int[] target, int at) {
        target[at] = (int) word & mask;
        target[at + 1] = (int) (word >>> width) & mask;
        target[at + 2] = (int) (word >>> (2 * width)) & mask;
        target[at + 3] = (int) (word >>> (3 * width)) & mask;
    }
}
