package dev.mullion.function.aggregate;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.ConstantVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Vector;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Exact sums of ints or longs: a long that wraps around, and a count of the times it did. */
final class LongTotals implements ExactTotals {
    private static final LongVector ZERO = new LongVector(1, new long[1], null);

    private long[] sums = new long[0];

    /** How many times 2^64 each sum lacks. There is no array, and the state's column is a constant, until one wraps. */
    private long @Nullable [] carries;

    static LongTotals read(Batch state) {
        LongTotals read = new LongTotals();
        read.sums = Sortable.words(state.column(0).flatten());
        if (!isZero(state.column(1))) {
            read.carries = ((LongVector) state.column(1).flatten()).values();
        }
        return read;
    }

    @Override
    public void ensureGroups(int groups) {
        sums = Growth.ensure(sums, groups);
        if (carries != null) {
            carries = Growth.ensure(carries, sums.length);
        }
    }

    @Override
    public void add(int[] groups, FlatVector vector) {
        long[] values = Sortable.words(vector); // A null is a zero, so one loop without a branch serves.
        long[] totals = sums;
        int size = vector.size();
        if (SingleGroup.takesAll(groups, size)) {
            addAll(groups[0], values, size);
            return;
        }
        for (int row = 0; row < size; row++) {
            add(totals, groups[row], values[row]);
        }
    }

    @Override
    public void subtract(int[] groups, FlatVector vector) {
        long[] values = Sortable.words(vector);
        for (int row = 0; row < vector.size(); row++) {
            add(sums, groups[row], ~values[row]); // In two steps, since the least long has no negative.
            add(sums, groups[row], 1);
        }
    }

    @Override
    public void merge(int[] into, Totals source, int[] from, int count) {
        LongTotals other = (LongTotals) source;
        long[] totals = sums;
        long[] others = other.sums;
        for (int i = 0; i < count; i++) {
            if (other.carries != null && other.carries[from[i]] != 0) {
                carry(into[i], other.carries[from[i]]);
            }
            add(totals, into[i], others[from[i]]);
        }
    }

    @Override
    public Batch write(int groups, boolean @Nullable [] nulls) {
        return new Batch(
                groups,
                new LongVector(groups, sums, nulls),
                carries == null ? new ConstantVector(ZERO, groups) : new LongVector(groups, carries, null));
    }

    /** Whether no sum ever left the range of a long. */
    boolean neverWrapped() {
        return carries == null;
    }

    @Override
    public boolean fitsLong(int group) {
        return carries == null || carries[group] == 0;
    }

    @Override
    public long low(int group) {
        return sums[group];
    }

    @Override
    public BigInteger get(int group) {
        BigInteger low = BigInteger.valueOf(sums[group]);
        return carries == null
                ? low
                : low.add(BigInteger.valueOf(carries[group]).shiftLeft(Long.SIZE));
    }

    private static boolean isZero(Vector column) {
        LongVector stored =
                (LongVector) (column instanceof ConstantVector constant ? constant.value() : column.flatten());
        long bits = 0;
        for (int row = 0; row < stored.size(); row++) {
            bits |= stored.values()[row];
        }
        return bits == 0;
    }

    /** Sums the upper and the lower halves apart, since neither sum can overflow. */
    private void addAll(int group, long[] values, int size) {
        long upper = 0;
        long lower = 0;
        for (int row = 0; row < size; row++) {
            upper += values[row] >> Integer.SIZE;
            lower += values[row] & 0xFFFFFFFFL;
        }
        add(sums, group, upper << Integer.SIZE);
        add(sums, group, lower);
        if (upper != (int) upper) {
            carry(group, (upper - (int) upper) >> Integer.SIZE);
        }
    }

    private void add(long[] totals, int group, long value) {
        long before = totals[group];
        long after = before + value;
        totals[group] = after;
        if (((before ^ after) & (value ^ after)) < 0) {
            carry(group, Long.signum(value));
        }
    }

    private void carry(int group, long amount) {
        if (carries == null) {
            carries = new long[sums.length];
        }
        carries[group] += amount;
    }
}
