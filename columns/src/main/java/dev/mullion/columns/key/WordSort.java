package dev.mullion.columns.key;

/**
 * A stable sort of longs that moves a row number with each. Event data is nearly in order, so it tries insertion
 * first, and when that gets costly it splits the range on its leading bits.
 */
final class WordSort {
    private static final int SMALL = 32;
    private static final int MOVES_PER_ROW = 12;
    private static final int MAX_RADIX_BITS = 11;

    private final long[] words;
    private final int[] rows;
    private long[] spareWords = new long[0];
    private int[] spareRows = new int[0];

    WordSort(long[] words, int[] rows) {
        this.words = words;
        this.rows = rows;
    }

    void sort(int from, int to) {
        if (!sortByInsertion(from, to)) {
            sortByRadix(from, to);
        }
    }

    /** Gives up, with equal words still in their order, once the rows have moved too far on average. */
    private boolean sortByInsertion(int from, int to) {
        long budget = to - from <= SMALL ? Long.MAX_VALUE / 2 : Math.min(to - from, 16 * SMALL);
        int allowance = to - from <= 4 * SMALL ? 2 : MOVES_PER_ROW;
        for (int i = from + 1; i < to; i++) {
            long word = words[i];
            if (word < words[i - 1]) {
                int row = rows[i];
                int j = i;
                do {
                    words[j] = words[j - 1];
                    rows[j] = rows[j - 1];
                    j--;
                } while (j > from && word < words[j - 1]);
                words[j] = word;
                rows[j] = row;
                budget -= i - j;
                if (budget + (long) allowance * (i - from) < 0) {
                    return false;
                }
            }
        }
        return true;
    }

    private void sortByRadix(int from, int to) {
        int count = to - from;
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            min = Math.min(min, words[i]);
            max = Math.max(max, words[i]);
        }
        int bits = Math.min(MAX_RADIX_BITS, Integer.SIZE - 1 - Integer.numberOfLeadingZeros(count));
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(max - min) - bits);
        int[] ends = new int[(1 << bits) + 1];
        for (int i = from; i < to; i++) {
            ends[(int) ((words[i] - min) >>> shift) + 1]++;
        }
        for (int bucket = 1; bucket < ends.length; bucket++) {
            ends[bucket] += ends[bucket - 1];
        }
        if (spareWords.length < count) {
            spareWords = new long[count];
            spareRows = new int[count];
        }
        for (int i = from; i < to; i++) {
            int target = ends[(int) ((words[i] - min) >>> shift)]++;
            spareWords[target] = words[i];
            spareRows[target] = rows[i];
        }
        System.arraycopy(spareWords, 0, words, from, count);
        System.arraycopy(spareRows, 0, rows, from, count);
        int start = 0;
        for (int bucket = 0; shift > 0 && start < count; bucket++) {
            if (ends[bucket] - start > 1) {
                sort(from + start, from + ends[bucket]);
            }
            start = ends[bucket];
        }
    }
}
