package dev.mullion.columns.key;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the distinct keys of rows from 0, in the order they first appear. A key is any number of columns of any
 * types, and null is a value like any other.
 *
 * <p>Each key becomes a tuple of longs. A column of 64 bits takes a word, and two narrower ones share one; a string
 * or a nested value is narrow, since it stands for its number. Words of null flags are added when the first null comes.
 */
public final class GroupTable {
    private final List<DataType> types;
    private final @Nullable Interner[] interners;

    /** For each column, which half-word it starts at. */
    private final int[] halves;

    private final int valueWords;
    private final WordTable table;
    private final KeyGrid grid = new KeyGrid();

    public GroupTable(List<DataType> types) {
        this.types = types;
        interners = new Interner[types.size()];
        halves = new int[types.size()];
        int words = 0;
        int freeHalf = -1;
        for (int column = 0; column < halves.length; column++) {
            DataType type = types.get(column);
            if (!Sortable.fitsWord(type.layout())) {
                interners[column] = new Interner(type);
            }
            if (isWide(column) || freeHalf < 0) {
                halves[column] = 2 * words++;
                freeHalf = isWide(column) ? freeHalf : halves[column] + 1;
            } else {
                halves[column] = freeHalf;
                freeHalf = -1;
            }
        }
        valueWords = words;
        table = new WordTable(words);
    }

    /** The number of groups. */
    public int size() {
        return table.size();
    }

    /** The group of each row, where a new key gets the next number. */
    public int[] add(Batch keys) {
        Batch numbered = numbered(keys, true);
        return grid.prepareFor(numbered, size()) ? grid.groupsOf(numbered, this::addNumbered) : addNumbered(numbered);
    }

    private int[] addNumbered(Batch keys) {
        long[][] words = encode(keys);
        if (words.length > table.width()) {
            table.widen(words.length);
        }
        return table.add(words, keys.size());
    }

    /** The group of each row, or -1 for a key that was never added. Threads may call this at the same time. */
    public int[] find(Batch keys) {
        long[][] words = encode(numbered(keys, false));
        int[] groups = table.find(words, keys.size());
        for (int index = table.width(); index < words.length; index++) {
            for (int row = 0; row < groups.length; row++) {
                groups[row] = words[index][row] == 0 ? groups[row] : -1; // It has a null, and no added key has.
            }
        }
        return groups;
    }

    /** The keys of the groups {@code groups[from]} to {@code groups[from + count - 1]}. */
    public Batch keys(int[] groups, int from, int count) {
        long[][] words = new long[table.width()][];
        for (int index = 0; index < words.length; index++) {
            words[index] = table.words(index, groups, from, count);
        }
        Vector[] columns = new Vector[halves.length];
        for (int column = 0; column < columns.length; column++) {
            columns[column] = decode(column, words, count);
        }
        return new Batch(count, columns);
    }

    private boolean isWide(int column) {
        Layout layout = types.get(column).layout();
        return layout == Layout.LONG || layout == Layout.DOUBLE;
    }

    /** The keys as flat columns, with numbers in place of the values that do not fit a word. */
    private Batch numbered(Batch keys, boolean adding) {
        Vector[] columns = new Vector[halves.length];
        for (int column = 0; column < columns.length; column++) {
            Interner interner = interners[column];
            Vector vector = keys.column(column);
            columns[column] = interner == null
                    ? vector.flatten()
                    : new IntVector(keys.size(), adding ? interner.add(vector) : interner.find(vector), null);
        }
        return new Batch(keys.size(), columns);
    }

    private long[][] encode(Batch keys) {
        int size = keys.size();
        long[][] words = new long[table.width()][];
        for (int index = valueWords; index < words.length; index++) {
            words[index] = new long[size];
        }
        for (int column = 0; column < halves.length; column++) {
            FlatVector flat = keys.column(column).flatten();
            long[] values = Sortable.words(flat);
            if (halves[column] % 2 == 0) {
                words[halves[column] / 2] = values;
            } else {
                long[] shared = words[halves[column] / 2]; // A narrow column's words are never the vector's own.
                for (int row = 0; row < size; row++) {
                    shared[row] = (shared[row] & 0xFFFFFFFFL) | values[row] << 32;
                }
            }
            boolean[] nulls = flat.nulls();
            if (nulls != null) {
                words = withNullFlags(words, column, nulls, size);
            }
        }
        return words;
    }

    private long[][] withNullFlags(long[][] words, int column, boolean[] nulls, int size) {
        int index = valueWords + column / Long.SIZE;
        long[][] wider = Arrays.copyOf(words, Math.max(words.length, index + 1));
        for (int added = words.length; added < wider.length; added++) {
            wider[added] = new long[size];
        }
        for (int row = 0; row < size; row++) {
            wider[index][row] |= (nulls[row] ? 1L : 0L) << (column % Long.SIZE);
        }
        return wider;
    }

    private Vector decode(int column, long[][] words, int count) {
        long[] values = words[halves[column] / 2];
        boolean[] nulls = nullFlags(column, words, count);
        Layout layout = types.get(column).layout();
        if (layout == Layout.LONG) {
            return new LongVector(count, values, nulls);
        }
        if (layout == Layout.DOUBLE) {
            double[] doubles = new double[count];
            for (int row = 0; row < count; row++) {
                doubles[row] = Sortable.toDouble(values[row]);
            }
            return new DoubleVector(count, doubles, nulls);
        }
        int shift = halves[column] % 2 * Integer.SIZE;
        int[] ints = new int[count];
        for (int row = 0; row < count; row++) {
            ints[row] = (int) (values[row] >>> shift);
        }
        if (layout == Layout.BOOLEAN) {
            return new BooleanVector(count, Rows.pick(new boolean[] {false, true}, ints, 0, count), nulls);
        }
        Interner interner = interners[column];
        return interner == null ? new IntVector(count, ints, nulls) : interner.values(ints);
    }

    private boolean @Nullable [] nullFlags(int column, long[][] words, int count) {
        int index = valueWords + column / Long.SIZE;
        if (index >= words.length) {
            return null;
        }
        boolean[] nulls = new boolean[count];
        for (int row = 0; row < count; row++) {
            nulls[row] = (words[index][row] >>> (column % Long.SIZE) & 1) != 0;
        }
        return Nulls.ifAny(nulls, count);
    }
}
