package dev.mullion.function.aggregate;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Int128Vector;
import dev.mullion.columns.vector.LongVector;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Exact sums of 128-bit values, each taken as {@code high * 2^64 + low} with both words signed. */
record WideTotals(LongTotals lows, LongTotals highs) implements ExactTotals {
    @Override
    public void ensureGroups(int groups) {
        lows.ensureGroups(groups);
        highs.ensureGroups(groups);
    }

    @Override
    public void add(int[] groups, FlatVector vector) {
        lows.add(groups, lowWords((Int128Vector) vector));
        highs.add(groups, highWords((Int128Vector) vector));
    }

    @Override
    public void subtract(int[] groups, FlatVector vector) {
        lows.subtract(groups, lowWords((Int128Vector) vector));
        highs.subtract(groups, highWords((Int128Vector) vector));
    }

    @Override
    public void merge(int[] into, Totals source, int[] from, int count) {
        lows.merge(into, ((WideTotals) source).lows, from, count);
        highs.merge(into, ((WideTotals) source).highs, from, count);
    }

    @Override
    public Batch write(int groups, boolean @Nullable [] nulls) {
        return lows.write(groups, nulls).append(highs.write(groups, null).columns());
    }

    @Override
    public boolean fitsLong(int group) {
        return lows.fitsLong(group) && highs.fitsLong(group) && highs.low(group) == 0;
    }

    @Override
    public long low(int group) {
        return lows.low(group);
    }

    @Override
    public BigInteger get(int group) {
        return highs.get(group).shiftLeft(Long.SIZE).add(lows.get(group));
    }

    private static LongVector lowWords(Int128Vector values) {
        return new LongVector(values.size(), values.lows(), values.nulls());
    }

    private static LongVector highWords(Int128Vector values) {
        long[] words = new long[values.size()];
        for (int row = 0; row < words.length; row++) {
            words[row] = values.highs()[row] + (values.lows()[row] >>> 63);
        }
        return new LongVector(words.length, words, values.nulls());
    }
}
