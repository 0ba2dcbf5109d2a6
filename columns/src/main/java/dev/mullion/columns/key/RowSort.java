package dev.mullion.columns.key;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.ByteWords;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Int128Vector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A stable sort of row numbers by key columns. It sorts by one word of the keys at a time, and looks at the next word
 * only for rows that tie.
 */
public final class RowSort {
    /** A word of a string holds seven bytes, and in its last byte how many are there, or 8 if more follow. */
    private static final int BYTES_PER_WORD = 7;

    private sealed interface Level {}

    /** Words that compare as the values do, in ascending order after an exclusive or with {@code flip}. */
    private record Words(long[] words, long flip) implements Level {}

    private record Text(BytesVector bytes, long flip) implements Level {}

    private final List<Level> levels = new ArrayList<>();
    private final int[] rows;
    private final long[] words;
    private final WordSort wordSort;

    /** Ranges still to sort, as from, to, level and byte offset. A stack, since long strings would recurse too deep. */
    private int[] pending = new int[64];

    private int pendingSize;

    /** Prepares to sort ranges of {@code rows}, in place. */
    public RowSort(Batch keys, List<SortOrder> orders, int[] rows) {
        this.rows = rows;
        words = new long[rows.length];
        wordSort = new WordSort(words, rows);
        for (int column = 0; column < keys.width(); column++) {
            addLevels(keys.column(column), orders.get(column));
        }
    }

    /** The rows of {@code keys} in sorted order. */
    public static int[] sort(Batch keys, List<SortOrder> orders) {
        int[] rows = Rows.range(0, keys.size());
        new RowSort(keys, orders, rows).sort(0, rows.length);
        return rows;
    }

    /** A long for each row that never contradicts the order: a row with a smaller one sorts earlier. */
    public static long[] prefixes(Vector key, SortOrder order) {
        return prefixes(key, order, 0);
    }

    /** Longs that order the rows which tie in all lesser {@code depth}s. Only strings have depths beyond 0. */
    public static long[] prefixes(Vector key, SortOrder order, int depth) {
        FlatVector flat = key.flatten();
        long[] prefixes = new long[flat.size()];
        if (Sortable.fitsWord(flat.layout())) {
            System.arraycopy(Sortable.words(flat), 0, prefixes, 0, prefixes.length);
        } else if (flat instanceof Int128Vector wide) {
            Arrays.setAll(prefixes, row -> wide.get(row).saturated());
        } else {
            BytesVector bytes = Sortable.bytes(flat);
            Arrays.setAll(prefixes, row -> word(bytes, row, depth * BYTES_PER_WORD));
        }
        long flip = order.descending() ? -1 : 0;
        long ofNull = order.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
        for (int row = 0; row < prefixes.length; row++) {
            prefixes[row] = flat.isNull(row) ? ofNull : prefixes[row] ^ flip;
        }
        return prefixes;
    }

    public void sort(int from, int to) {
        schedule(from, to, 0, 0);
        while (pendingSize > 0) {
            pendingSize -= 4;
            sort(pending[pendingSize], pending[pendingSize + 1], pending[pendingSize + 2], pending[pendingSize + 3]);
        }
    }

    private void addLevels(Vector key, SortOrder order) {
        FlatVector flat = key instanceof DictionaryVector encoded
                        && !Sortable.fitsWord(key.layout())
                        && encoded.dictionary().size() < key.size() / 2
                ? ranks(encoded.dictionary()).take(encoded.ids(), key.size())
                : key.flatten();
        boolean[] nulls = flat.nulls();
        if (nulls != null) {
            long[] flags = Sortable.words(new BooleanVector(flat.size(), nulls, null));
            levels.add(new Words(flags, order.nullsFirst() ? -1 : 0));
        }
        long flip = order.descending() ? -1 : 0;
        if (flat instanceof Int128Vector wide) {
            long[] lows = new long[flat.size()];
            Arrays.setAll(lows, row -> wide.isNull(row) ? 0 : wide.lows()[row] ^ Long.MIN_VALUE);
            levels.add(new Words(Sortable.words(new LongVector(flat.size(), wide.highs(), nulls)), flip));
            levels.add(new Words(lows, flip));
            return;
        }
        levels.add(
                Sortable.fitsWord(flat.layout())
                        ? new Words(Sortable.words(flat), flip)
                        : new Text(Sortable.bytes(flat), flip));
    }

    /** Numbers that compare as the entries do, so that a dictionary's strings are compared once, not for each row. */
    public static FlatVector ranks(FlatVector dictionary) {
        BytesVector bytes = Sortable.bytes(dictionary);
        int[] sorted = sort(new Batch(bytes.size(), bytes), List.of(SortOrder.ASCENDING));
        int[] ranks = new int[sorted.length];
        for (int i = 1; i < sorted.length; i++) {
            ranks[sorted[i]] = bytes.get(sorted[i]).equals(bytes.get(sorted[i - 1])) ? ranks[sorted[i - 1]] : i;
        }
        return new IntVector(ranks.length, ranks, dictionary.nulls());
    }

    private void sort(int from, int to, int level, int offset) {
        Level keys = levels.get(level);
        if (keys instanceof Words fixed) {
            long[] source = fixed.words();
            long flip = fixed.flip();
            for (int i = from; i < to; i++) {
                words[i] = source[rows[i]] ^ flip;
            }
        } else if (keys instanceof Text text) {
            for (int i = from; i < to; i++) {
                words[i] = word(text.bytes(), rows[i], offset) ^ text.flip();
            }
        }
        wordSort.sort(from, to);
        if (keys instanceof Text || level + 1 < levels.size()) {
            scheduleTies(from, to, level, offset);
        }
    }

    private void scheduleTies(int from, int to, int level, int offset) {
        for (int i = from + 1; i < to; i++) {
            if (words[i] == words[i - 1]) {
                int start = i - 1;
                while (i < to && words[i] == words[start]) {
                    i++;
                }
                if (levels.get(level) instanceof Text text && ((words[start] ^ text.flip()) & 0xFF) > BYTES_PER_WORD) {
                    schedule(start, i, level, offset + BYTES_PER_WORD);
                } else {
                    schedule(start, i, level + 1, 0);
                }
            }
        }
    }

    private void schedule(int from, int to, int level, int offset) {
        if (to - from < 2 || level == levels.size()) {
            return;
        }
        if (pendingSize == pending.length) {
            pending = Arrays.copyOf(pending, 2 * pendingSize);
        }
        pending[pendingSize++] = from;
        pending[pendingSize++] = to;
        pending[pendingSize++] = level;
        pending[pendingSize++] = offset;
    }

    private static long word(BytesVector bytes, int row, int offset) {
        int start = bytes.offsets()[row] + offset;
        int left = bytes.offsets()[row + 1] - start;
        if (left <= 0 || bytes.isNull(row)) {
            return Long.MIN_VALUE;
        }
        long head = ByteWords.head(bytes.data(), start, Math.min(left, BYTES_PER_WORD));
        return (head | Math.min(left, BYTES_PER_WORD + 1)) ^ Long.MIN_VALUE;
    }
}
