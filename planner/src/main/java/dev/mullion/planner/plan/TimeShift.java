package dev.mullion.planner.plan;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;

/** The kernel that moves the bounds of windows by a number of microseconds, whatever the session's zone. */
public record TimeShift(long distance) implements Kernel {
    public static long plus(long time, long distance) {
        long sum = time + distance;
        if (((time ^ sum) & (distance ^ sum)) < 0) {
            throw Condition.ARITHMETIC_OVERFLOW.error("A time window reaches beyond the range of timestamps.");
        }
        return sum;
    }

    @Override
    public Vector apply(Batch arguments, Failures failures) {
        FlatVector times = arguments.column(0).flatten();
        long[] values = Sortable.words(times);
        long[] moved = new long[times.size()];
        for (int row = 0; row < moved.length; row++) {
            moved[row] = plus(values[row], distance);
        }
        return new LongVector(moved.length, moved, times.nulls());
    }
}
