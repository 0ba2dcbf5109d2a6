package dev.mullion.engine.window;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.planner.plan.TimeShift;
import dev.mullion.time.Zone;

/** The kernel that moves its second argument as far as the zone's wall clock is ahead at its first, an instant. */
public record WallClock(Zone zone) implements Kernel {
    @Override
    public Vector apply(Batch arguments, Failures failures) {
        FlatVector instants = arguments.column(0).flatten();
        FlatVector times = arguments.column(1).flatten();
        long[] at = Sortable.words(instants);
        long[] values = Sortable.words(times);
        long[] moved = new long[arguments.size()];
        for (int row = 0; row < moved.length; row++) {
            moved[row] = TimeShift.plus(values[row], zone.offsetAt(at[row]));
        }
        return new LongVector(moved.length, moved, Nulls.union(instants.nulls(), times.nulls(), moved.length));
    }
}
