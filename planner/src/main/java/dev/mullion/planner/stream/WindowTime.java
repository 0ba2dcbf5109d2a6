package dev.mullion.planner.stream;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.planner.plan.TimeShift;
import dev.mullion.planner.plan.TimeWindows;
import dev.mullion.planner.plan.WindowClock;
import dev.mullion.time.Zone;

/** The last instant of a window, from its end. It is the event time of whatever reads the window's results. */
public record WindowTime(WindowClock clock) implements Kernel {
    /** The expression over the windows' end column. It has the type of their time. */
    public static Expression of(TimeWindows windows) {
        return of(windows.end(), windows.clock());
    }

    public static Expression of(Expression end, WindowClock clock) {
        DataType type = clock.zone() == null ? end.type() : ScalarType.TIMESTAMP;
        return Call.of(StreamTraits.WINDOW_TIME, type, new WindowTime(clock), end);
    }

    @Override
    public Vector apply(Batch arguments, Failures failures) {
        FlatVector ends = arguments.column(0).flatten();
        long[] values = Sortable.words(ends);
        long[] instants = new long[ends.size()];
        Zone zone = clock.zone();
        for (int row = 0; row < instants.length; row++) {
            long last = TimeShift.plus(values[row], -clock.tick());
            instants[row] = zone == null ? last : zone.toInstant(last);
        }
        return new LongVector(instants.length, instants, ends.nulls());
    }
}
