package dev.mullion.engine.window;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.planner.plan.TimeShift;
import dev.mullion.planner.plan.TimeWindows;
import java.math.BigInteger;

/** Instants that are {@code width} apart, of which one is {@code offset}. As a kernel it rounds times down to them. */
public record Grid(long width, long offset) implements Kernel {
    public Grid {
        offset = Math.floorMod(offset, width);
    }

    /** The instants at which windows start. */
    public static Grid starts(TimeWindows.Aligned windows) {
        return new Grid(
                windows instanceof TimeWindows.Cumulating ? windows.size() : windows.period(), windows.offset());
    }

    /** The coarsest grid on which every window starts and ends. Its cells are the slices that windows are made of. */
    public static Grid slices(TimeWindows.Aligned windows) {
        BigInteger width = BigInteger.valueOf(windows.size()).gcd(BigInteger.valueOf(windows.period()));
        return new Grid(width.longValue(), windows.offset());
    }

    long floor(long time) {
        long past = Math.floorMod(time, width) - offset;
        return TimeShift.plus(time, past < 0 ? -(past + width) : -past);
    }

    @Override
    public Vector apply(Batch arguments, Failures failures) {
        LongVector times = (LongVector) arguments.column(0).flatten();
        long[] values = Sortable.words(times);
        long[] floors = new long[times.size()];
        long start = 0;
        long end = 0;
        for (int row = 0; row < floors.length; row++) {
            long time = values[row];
            if (time < start || time >= end) { // Events mostly follow each other, so this spares the division.
                start = floor(time);
                end = start + width;
            }
            floors[row] = start;
        }
        return new LongVector(floors.length, floors, times.nulls());
    }
}
