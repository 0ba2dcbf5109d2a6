package dev.mullion.function.kernel;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.key.Identity;
import dev.mullion.columns.key.RowPool;
import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Rows that are added and withdrawn. They are kept in counted entries, numbered from 0 in the order they began. An entry
 * whose count has fallen to zero is dead for good, and its memory is freed by loading the others into a new multiset.
 */
public final class Multiset {
    /** The entry of a withdrawn row that is not there, which happens once state has expired. */
    public static final int ABSENT = -1;

    /** Which rows share an entry. */
    public enum Kind {
        /** Those that SQL's DISTINCT takes for equal. */
        DISTINCT,
        /** Identical ones. */
        COUNTED,
        /** None. A withdrawal takes the newest of the identical rows. */
        LISTED,
        /** None, and nothing is withdrawn, which saves looking rows up. */
        APPENDED
    }

    /**
     * What each row of a batch did.
     *
     * @param decisive whether the row began or ended its entry
     */
    public record Changes(int[] entries, boolean[] decisive) {}

    private final Kind kind;
    private final GroupTable values;
    private final RowPool rows = new RowPool();
    private long[] counts = new long[0];

    /** For each value its last entry, and for each entry the one of the same value before it. */
    private int[] newest = new int[0];

    private int[] earlier = new int[0];
    private int live;

    public Multiset(List<DataType> types, Kind kind) {
        this.kind = kind;
        values = new GroupTable(kind == Kind.DISTINCT ? types : Identity.types(types));
        rows.add(Values.noRows(types));
    }

    /** The number of entries, dead ones included. */
    public int size() {
        return rows.size();
    }

    /** The number of entries that have a row. */
    public int live() {
        return live;
    }

    /** How many entries' worth of memory is in use. Withdrawals of absent rows take some too. */
    public int footprint() {
        return Math.max(size(), values.size());
    }

    public long count(int entry) {
        return counts[entry];
    }

    /** The rows of the first {@code count} of the entries, which may be dead. */
    public Batch rows(int[] entries, int count) {
        return rows.take(entries, count);
    }

    public int[] liveEntries() {
        return IntStream.range(0, size()).filter(entry -> counts[entry] > 0).toArray();
    }

    /** The counts of the entries, for {@link #load}. */
    public LongVector counts(int[] entries) {
        return new LongVector(entries.length, Rows.pick(counts, entries, 0, entries.length), null);
    }

    /** Adds row {@code i} if {@code adds[i]}, and otherwise withdraws it, in order. */
    public Changes apply(Batch batch, boolean[] adds) {
        return apply(batch, adds, kind == Kind.LISTED);
    }

    private Changes apply(Batch batch, boolean[] adds, boolean keepsApart) {
        int size = batch.size();
        int first = size();
        int[] entries = Rows.range(first, size);
        counts = Growth.ensure(counts, first + size);
        if (kind == Kind.APPENDED) {
            Arrays.fill(counts, first, first + size, 1);
            live += size;
            rows.add(batch);
            return new Changes(entries, adds);
        }
        int[] numbers = values.add(kind == Kind.DISTINCT ? batch : Identity.of(batch));
        newest = Growth.ensure(newest, values.size(), ABSENT);
        earlier = Growth.ensure(earlier, first + size);
        boolean[] decisive = new boolean[size];
        int[] beginning = new int[size];
        int begun = 0;
        for (int row = 0; row < size; row++) {
            int entry = newestAlive(numbers[row]);
            if (adds[row] && (entry == ABSENT || keepsApart)) {
                earlier[first + begun] = entry;
                entry = first + begun;
                newest[numbers[row]] = entry;
                beginning[begun++] = row;
            }
            entries[row] = entry;
            if (entry != ABSENT) {
                decisive[row] = adds[row] ? counts[entry]++ == 0 : --counts[entry] == 0;
                live += decisive[row] ? (adds[row] ? 1 : -1) : 0;
            }
        }
        if (begun > 0) {
            rows.add(begun == size ? batch : batch.take(beginning, begun));
        }
        return new Changes(entries, decisive);
    }

    /**
     * Takes the entries of another multiset with their counts, and gives their numbers here. Each stays an entry of its own,
     * since the other may have been of another kind.
     *
     * @throws IllegalArgumentException if a count is below 1, or above it unless rows {@code mayRepeat}
     */
    public int[] load(Batch batch, Vector countOfRow, boolean mayRepeat) {
        int[] entries = apply(batch, Growth.ensure(new boolean[0], batch.size(), true), true)
                .entries();
        long[] loaded = Sortable.words(countOfRow.flatten());
        for (int row = 0; row < entries.length; row++) {
            if (loaded[row] < 1 || loaded[row] > (mayRepeat ? Long.MAX_VALUE / 2 : 1)) {
                throw new IllegalArgumentException("a row is said to be there " + loaded[row] + " times");
            }
            counts[entries[row]] = loaded[row];
        }
        return entries;
    }

    /** Drops all the rows of an entry that has some. */
    public void remove(int entry) {
        counts[entry] = 0;
        live--;
    }

    private int newestAlive(int value) {
        int entry = newest[value];
        while (entry != ABSENT && counts[entry] == 0) {
            entry = earlier[entry];
            newest[value] = entry;
        }
        return entry;
    }
}
