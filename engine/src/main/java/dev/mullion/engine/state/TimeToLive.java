package dev.mullion.engine.state;

import dev.mullion.engine.clock.Clock;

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

    public long nextSweep() {
        return millis == 0 ? Clock.NEVER : now + Math.ceilDiv(millis, SWEEPS);
    }
}
