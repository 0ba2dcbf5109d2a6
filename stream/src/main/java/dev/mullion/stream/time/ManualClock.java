package dev.mullion.stream.time;

import dev.mullion.engine.clock.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A clock that stands still until a test moves it, from the test's thread or from inside a source. A move first lets the
 * jobs deal with what their sources have emitted, and returns when every timer on the way has fired at its own time.
 */
public final class ManualClock implements Clock {
    private final List<ManualAlarm> alarms = new CopyOnWriteArrayList<>();
    private final List<Runnable> settlers = new CopyOnWriteArrayList<>();
    private final AtomicLong now;

    /** Starts at the epoch. */
    public ManualClock() {
        this(0);
    }

    public ManualClock(long millis) {
        now = new AtomicLong(millis);
    }

    @Override
    public long millis() {
        return now.get();
    }

    public void advance(Duration time) {
        advance(time.toMillis());
    }

    public void advance(long millis) {
        advanceTo(Math.addExact(now.get(), millis));
    }

    public void advanceTo(long millis) {
        if (millis < now.get()) {
            throw new IllegalArgumentException("The clock is at " + now + " and cannot go back to " + millis + ".");
        }
        settlers.forEach(Runnable::run);
        for (ManualAlarm next = moveToward(millis); next != null; next = moveToward(millis)) {
            next.ring.run();
        }
    }

    /** Moves to the first alarm on the way and switches it off, or else all the way. */
    private synchronized @Nullable ManualAlarm moveToward(long target) {
        ManualAlarm first = alarms.stream()
                .filter(alarm -> alarm.time != NEVER && alarm.time <= target)
                .min(Comparator.comparingLong(alarm -> alarm.time))
                .orElse(null);
        now.accumulateAndGet(first == null ? target : first.time, Math::max);
        if (first != null) {
            first.time = NEVER;
        }
        return first;
    }

    @Override
    public Alarm alarm(Runnable ring) {
        ManualAlarm alarm = new ManualAlarm(ring);
        alarms.add(alarm);
        return alarm;
    }

    @Override
    public Runnable beforeEachMove(Runnable settle) {
        settlers.add(settle);
        return () -> settlers.remove(settle);
    }

    private final class ManualAlarm implements Alarm {
        final Runnable ring;
        long time = NEVER;

        ManualAlarm(Runnable ring) {
            this.ring = ring;
        }

        @Override
        public void set(long millis) {
            synchronized (ManualClock.this) {
                time = millis;
                if (millis != NEVER && millis <= now.get()) {
                    // Another thread has moved the clock past it meanwhile, and may never move it again.
                    Thread.ofPlatform().name("mullion-timer").daemon().start(ring);
                }
            }
        }

        @Override
        public void close() {
            alarms.remove(this);
        }
    }
}
