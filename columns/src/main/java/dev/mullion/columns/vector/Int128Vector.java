package dev.mullion.columns.vector;

import dev.mullion.columns.type.Layout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values of 128 bits, as two arrays of words. */
public final class Int128Vector extends FlatVector {
    private final long[] highs;
    private final long[] lows;

    public Int128Vector(int size, long[] highs, long[] lows, boolean @Nullable [] nulls) {
        super(size, nulls);
        this.highs = highs;
        this.lows = lows;
    }

    public long[] highs() {
        return highs;
    }

    public long[] lows() {
        return lows;
    }

    public Int128 get(int row) {
        return new Int128(highs[row], lows[row]);
    }

    @Override
    public Layout layout() {
        return Layout.INT128;
    }

    @Override
    public Int128Vector withNulls(boolean @Nullable [] flags) {
        return new Int128Vector(size, highs, lows, flags);
    }

    @Override
    Int128Vector take(int[] rows, int from, int count, boolean @Nullable [] flags) {
        return new Int128Vector(count, Rows.pick(highs, rows, from, count), Rows.pick(lows, rows, from, count), flags);
    }

    @Override
    Int128Vector concat(List<FlatVector> parts, int total, boolean @Nullable [] flags) {
        return new Int128Vector(
                total,
                join(parts, part -> ((Int128Vector) part).highs, new long[total]),
                join(parts, part -> ((Int128Vector) part).lows, new long[total]),
                flags);
    }
}
