package dev.mullion.columns.key;

import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.IntVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The evenly spaced values {@code first + i * step} for {@code i} below {@code count}, and one more place for null. */
record Axis(long first, long step, int count) {
    /** Added to the cell of a row that is not on the axis. It stays negative through the other axes. */
    static final int OUTSIDE = -(1 << 24);

    private static final int SAMPLES = 32;

    /** An axis for a sample of the values, with a margin, or null if that would have more than {@code most} values. */
    static @Nullable Axis around(FlatVector values, int most) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        long step = 0;
        FlatVector sample = sample(values);
        long[] words = Sortable.words(sample);
        for (int row = 0; row < SAMPLES; row++) {
            if (!sample.isNull(row)) {
                long value = words[row];
                step = least > greatest ? 0 : gcd(step, value - least);
                least = Math.min(least, value);
                greatest = Math.max(greatest, value);
            }
        }
        if (least > greatest) {
            return new Axis(0, 1, 1);
        }
        step = Math.max(1, step);
        long steps = Long.divideUnsigned(greatest - least, step);
        if (steps < 0 || steps >= most) {
            return null;
        }
        int margin = (int) steps / 4 + 1;
        return new Axis(least - margin * step, step, (int) steps + 1 + 2 * margin);
    }

    int places() {
        return count + 1;
    }

    /** Whether nearly all of a sample of the values lie on this axis. */
    boolean suits(FlatVector values) {
        int outside = 0;
        FlatVector sample = sample(values);
        long[] words = Sortable.words(sample);
        for (int row = 0; row < SAMPLES; row++) {
            long distance = words[row] - first;
            outside += sample.isNull(row) || (distance >= 0 && distance % step == 0 && distance / step < count) ? 0 : 1;
        }
        return outside <= 1;
    }

    /** Adds each value's place, times {@code weight}, to its row's cell. */
    void addPlaces(FlatVector values, int weight, int[] cells) {
        boolean[] nulls = values.nulls();
        if (values instanceof IntVector ints && step == 1 && nulls == null) {
            addPlaces(ints.values(), weight, cells);
            return;
        }
        // A multiple of the step, times its odd part's inverse and rotated, is the quotient. No two numbers get the
        // same place.
        int twos = Long.numberOfTrailingZeros(step);
        long inverse = inverse(step >>> twos);
        long[] words = Sortable.words(values);

        for (int row = 0; row < cells.length; row++) {
            long place = Long.rotateRight((words[row] - first) * inverse, twos);
            int part = Long.compareUnsigned(place, count) < 0 ? (int) place * weight : OUTSIDE;
            cells[row] += nulls != null && nulls[row] ? count * weight : part;
        }
    }

    private void addPlaces(int[] values, int weight, int[] cells) {
        int origin = (int) first;
        int last = count - 1;
        for (int row = 0; row < cells.length; row++) {
            int place = values[row] - origin;
            int outside = (place | (last - place)) >> 31;
            cells[row] += (place * weight & ~outside) | (OUTSIDE & outside);
        }
    }

    private static FlatVector sample(FlatVector values) {
        int[] rows = new int[SAMPLES];
        Arrays.setAll(rows, i -> (int) ((values.size() - 1L) * i / (SAMPLES - 1)));
        return values.take(rows, SAMPLES);
    }

    private static long gcd(long a, long b) {
        return b == 0 ? Math.abs(a) : gcd(b, a % b);
    }

    /** Modulo 2^64, by Newton's method, which doubles the right bits in each round. */
    private static long inverse(long odd) {
        long inverse = odd;
        for (int bits = 3; bits < Long.SIZE; bits *= 2) {
            inverse *= 2 - odd * inverse;
        }
        return inverse;
    }
}
