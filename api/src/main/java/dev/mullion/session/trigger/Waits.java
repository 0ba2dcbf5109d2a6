package dev.mullion.session.trigger;

import dev.mullion.columns.error.Condition;
import dev.mullion.session.Background;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Waits on a monitor. */
final class Waits {
    private Waits() {}

    /** Says whether the condition was met in time. The caller holds the monitor, and whoever meets it notifies. */
    static boolean until(Object monitor, BooleanSupplier condition, long timeoutMillis) {
        if (timeoutMillis <= 0) {
            throw Condition.INVALID_PARAMETER_VALUE.error("The timeout must be positive, not %d ms.", timeoutMillis);
        }
        long began = System.nanoTime();
        return Background.interruptibly(() -> {
            while (!condition.getAsBoolean()) {
                long left = TimeUnit.MILLISECONDS.toNanos(timeoutMillis) - (System.nanoTime() - began);
                if (left <= 0) {
                    return false;
                }
                TimeUnit.NANOSECONDS.timedWait(monitor, left);
            }
            return true;
        });
    }
}
