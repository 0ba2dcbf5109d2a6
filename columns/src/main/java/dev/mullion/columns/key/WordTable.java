package dev.mullion.columns.key;

import dev.mullion.columns.error.Condition;
import java.util.Arrays;

/** Numbers distinct tuples of longs in the order they first appear, in an open-addressed table. */
final class WordTable {
    private static final int MAX_TUPLES = 1 << 28;

    private static final int CACHED_TUPLES = 1 << 16;

    private final Lookahead lookahead = new Lookahead();
    private int width;
    private int size;

    /** The tuples, one after the other. */
    private long[] tuples = new long[0];

    /** A tuple's number plus one, or 0 for a free slot. At most half are taken. */
    private int[] slots = new int[2];

    WordTable(int width) {
        this.width = width;
    }

    int size() {
        return size;
    }

    int width() {
        return width;
    }

    /** Word {@code index} of the tuples {@code numbers[from]} and on. */
    long[] words(int index, int[] numbers, int from, int count) {
        long[] words = new long[count];
        for (int i = 0; i < count; i++) {
            words[i] = tuples[numbers[from + i] * width + index];
        }
        return words;
    }

    /** Appends zero words to every tuple. */
    void widen(int wider) {
        long[] widened = new long[size * wider];
        for (int number = 0; number < size; number++) {
            System.arraycopy(tuples, number * width, widened, number * wider, width);
        }
        tuples = widened;
        width = wider;
        rehash(slots.length);
    }

    /** The number of each row's tuple, given as one array for each word. */
    int[] add(long[][] words, int count) {
        if (width == 0) {
            // Every row is the one empty tuple, whose hash is 0.
            size = Math.min(1, size + count);
            slots[0] = size;
            return new int[count];
        }
        reserve((long) size + count);
        int[] numbers = hashes(words, count);
        boolean isLarge = slots.length > Lookahead.CACHED_SLOTS;
        int step = isLarge ? Lookahead.ROWS : count;
        for (int from = 0; from < count; from += step) {
            int to = Math.min(count, from + step);
            if (isLarge) {
                loadAhead(numbers, from, to);
            }
            switch (width) {
                case 1 -> addSingles(words[0], numbers, from, to);
                case 2 -> addPairs(words[0], words[1], numbers, from, to);
                default -> addTuples(words, numbers, from, to);
            }
        }
        return numbers;
    }

    /** See {@link Lookahead}. */
    private void loadAhead(int[] hashes, int from, int to) {
        int mask = slots.length - 1;
        int[] candidates = lookahead.scratch();
        for (int row = from; row < to; row++) {
            candidates[row - from] = slots[hashes[row] & mask];
        }
        for (int i = 0; i < to - from; i++) {
            candidates[i] = (int) tuples[Math.max(0, candidates[i] - 1) * width];
        }
    }

    /** The number of each row's tuple, or -1. Changes nothing. */
    int[] find(long[][] words, int count) {
        int[] numbers = hashes(words, count);
        for (int row = 0; row < count; row++) {
            numbers[row] = slots[slotOf(words, row, numbers[row])] - 1;
        }
        return numbers;
    }

    /** Hashes in a loop of its own, which has no branches. */
    private int[] hashes(long[][] words, int count) {
        int[] hashes = new int[count];
        for (int index = 0; index < width; index += 2) {
            long[] firsts = words[index];
            if (index + 1 < width) {
                long[] seconds = words[index + 1];
                for (int row = 0; row < count; row++) {
                    hashes[row] = combine(hashes[row], firsts[row], seconds[row]);
                }
            } else {
                for (int row = 0; row < count; row++) {
                    hashes[row] = combine(hashes[row], firsts[row], 0);
                }
            }
        }
        return hashes;
    }

    private static int combine(int hash, long first, long second) {
        long sum = (first ^ (first >>> 32)) * 0x9E3779B97F4A7C15L + hash + second;
        return (int) (((sum ^ (sum >>> 32)) * 0xD6E8FEB86659FD93L) >>> 32);
    }

    private void addSingles(long[] words, int[] numbers, int from, int to) {
        int[] table = slots;
        long[] stored = tuples;
        int mask = table.length - 1;
        int count = size;
        for (int row = from; row < to; row++) {
            long word = words[row];
            int slot = numbers[row] & mask;
            int number;
            while ((number = table[slot] - 1) >= 0 && stored[number] != word) {
                slot = (slot + 1) & mask;
            }
            if (number < 0) {
                number = count++;
                table[slot] = count;
                stored[number] = word;
            }
            numbers[row] = number;
        }
        size = count;
    }

    private void addPairs(long[] firsts, long[] seconds, int[] numbers, int from, int to) {
        int[] table = slots;
        long[] stored = tuples;
        int mask = table.length - 1;
        int count = size;
        for (int row = from; row < to; row++) {
            long first = firsts[row];
            long second = seconds[row];
            int slot = numbers[row] & mask;
            int number;
            while ((number = table[slot] - 1) >= 0
                    && ((stored[2 * number] ^ first) | (stored[2 * number + 1] ^ second)) != 0) {
                slot = (slot + 1) & mask;
            }
            if (number < 0) {
                number = count++;
                table[slot] = count;
                stored[2 * number] = first;
                stored[2 * number + 1] = second;
            }
            numbers[row] = number;
        }
        size = count;
    }

    private void addTuples(long[][] words, int[] numbers, int from, int to) {
        for (int row = from; row < to; row++) {
            int slot = slotOf(words, row, numbers[row]);
            if (slots[slot] == 0) {
                for (int index = 0; index < width; index++) {
                    tuples[size * width + index] = words[index][row];
                }
                slots[slot] = ++size;
            }
            numbers[row] = slots[slot] - 1;
        }
    }

    /** The slot that holds the row's tuple, or the free one where it belongs. */
    private int slotOf(long[][] words, int row, int hash) {
        int mask = slots.length - 1;
        int slot = hash & mask;
        while (slots[slot] != 0 && !matches(words, row, slots[slot] - 1)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private boolean matches(long[][] words, int row, int number) {
        for (int index = 0; index < width; index++) {
            if (tuples[number * width + index] != words[index][row]) {
                return false;
            }
        }
        return true;
    }

    private void reserve(long needed) {
        if (needed > MAX_TUPLES || needed * width > Integer.MAX_VALUE / 2) {
            throw Condition.LIMIT_EXCEEDED.error("One hash table would hold %d keys, which is too many.", needed);
        }
        if (2 * needed > slots.length) {
            // While the table fits the cache it grows in larger steps, for fewer collisions and less rehashing.
            rehash(Integer.highestOneBit((int) (2 * needed - 1)) << (needed < CACHED_TUPLES ? 2 : 1));
        }
        if (needed * width > tuples.length) {
            tuples = Arrays.copyOf(tuples, (int) Math.max(needed * width, 2L * tuples.length));
        }
    }

    private void rehash(int capacity) {
        slots = new int[capacity];
        for (int number = 0; number < size; number++) {
            int hash = 0;
            for (int index = 0, at = number * width; index < width; index += 2, at += 2) {
                hash = combine(hash, tuples[at], index + 1 < width ? tuples[at + 1] : 0);
            }
            int slot = hash & (capacity - 1);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (capacity - 1);
            }
            slots[slot] = number + 1;
        }
    }
}
