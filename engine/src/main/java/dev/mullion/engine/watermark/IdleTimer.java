package dev.mullion.engine.watermark;

import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.operator.OperatorContext;

/**
 * Tells when a stream has had no rows for a while. Time in which the job held its source up does not count, or a slow
 * sink would make a stream idle that has rows waiting, and those would be late.
 */
public final class IdleTimer {
    private final OperatorContext context;
    private final long timeoutMillis;
    private long due = Clock.NEVER;
    private long heldMillis;

    /** A timeout of 0 never expires. */
    public IdleTimer(OperatorContext context, long timeoutMillis) {
        this.context = context;
        this.timeoutMillis = timeoutMillis;
        restart();
    }

    public void restart() {
        if (timeoutMillis > 0) {
            heldMillis = context.heldMillis();
            due = plus(context.clock().millis(), timeoutMillis);
        }
    }

    /** The clock's time at which to call {@link #hasExpired} next. */
    public long due() {
        return due;
    }

    public boolean hasExpired(long now) {
        if (due <= now) {
            long held = context.heldMillis();
            long postponed = plus(due, Math.max(0, held - heldMillis));
            heldMillis = held;
            due = postponed > now ? postponed : Clock.NEVER;
        }
        return timeoutMillis > 0 && due == Clock.NEVER;
    }

    /** Stops short of {@link Clock#NEVER}. */
    private static long plus(long time, long millis) {
        return Math.min(time, Clock.NEVER - 1 - millis) + millis;
    }
}
