package dev.mullion.session.trigger;

import dev.mullion.engine.clock.Clock;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The waits between a query's triggers. */
final class Pause implements AutoCloseable {
    private static final long LEAST_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    /** So that looking for input, such as listing a large folder, takes at most a tenth of a core. */
    private static final int WAIT_PER_LOOK = 9;

    private static final long MOST_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Clock clock;
    private final Semaphore wakes = new Semaphore(0);
    private final Clock.Alarm alarm;

    Pause(Clock clock) {
        this.clock = clock;
        alarm = clock.alarm(wakes::release);
    }

    /** Waits in real time after a look that took so long and found nothing, or until {@link #wake}. */
    void afterIdleLook(long nanos) throws InterruptedException {
        if (wakes.tryAcquire(Math.clamp(nanos * WAIT_PER_LOOK, LEAST_NANOS, MOST_NANOS), TimeUnit.NANOSECONDS)) {
            wakes.drainPermits();
        }
    }

    void wake() {
        wakes.release();
    }

    void until(long millis) throws InterruptedException {
        alarm.set(millis);
        while (clock.millis() < millis) {
            wakes.acquire();
            alarm.set(millis); // A wall clock can be set back.
        }
    }

    @Override
    public void close() {
        alarm.close();
    }
}
