package dev.mullion.engine.state;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.clock.Clock;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/** Times the freeing of state that has not been written for a while, by the job's clock. */
public final class TimeToLive {
    /** While no rows come, expired state is looked for this many times in one time to live. */
    private static final int SWEEPS = 8;

    private final Clock clock;
    private final long millis;
    private long now;

    /** Zero {@code millis} keep state for ever. */
    public TimeToLive(Clock clock, long millis) {
        this.clock = clock;
        this.millis = millis;
        now = clock.millis();
    }

    /** Reads the clock, and gives the time up to which deadlines have passed. */
    public long advance() {
        if (millis == 0) {
            return Long.MIN_VALUE;
        }
        now = Math.max(now, clock.millis()); // A wall clock can be set back.
        return now;
    }

    /** The deadline of what is written now. */
    public long deadline() {
        return millis == 0 ? Clock.NEVER : now + millis;
    }

    /** State as it is stored: with the times of writing for its deadlines, so that another time to live can apply. */
    public Batch stored(Batch state, int deadlines) {
        return map(state, deadlines, deadline -> deadline == Clock.NEVER ? deadline : deadline - millis);
    }

    /** Undoes {@link #stored}. What had no deadline counts as written now. */
    public Batch restored(Batch state, int deadlines) {
        return map(state, deadlines, time -> millis == 0 || time == Clock.NEVER ? deadline() : time + millis);
    }

    private static Batch map(Batch state, int column, LongUnaryOperator change) {
        if (state.size() == 0) {
            return state;
        }
        long[] times = Arrays.stream(Sortable.words(state.column(column).flatten()), 0, state.size())
                .map(change)
                .toArray();
        Vector[] columns = state.columns().clone();
        columns[column] = new LongVector(times.length, times, null);
        return new Batch(state.size(), columns);
    }

    /** Stored state may have expired while the job was down, so it is looked through before the first row. */
    public long sweepAfterRestore() {
        return millis == 0 ? Clock.NEVER : now;
    }

    public long nextSweep() {
        return millis == 0 ? Clock.NEVER : now + Math.ceilDiv(millis, SWEEPS);
    }
}
