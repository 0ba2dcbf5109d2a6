package dev.mullion.engine;

import dev.mullion.engine.clock.Clock;
import java.util.concurrent.atomic.AtomicLong;

/** Rings its one alarm on the thread that moves it. */
public final class SteppedClock implements Clock, Clock.Alarm {
    private final AtomicLong now = new AtomicLong();
    private volatile long alarmAt = NEVER;
    private volatile Runnable ring = () -> {};

    void advance(long millis) {
        if (now.addAndGet(millis) >= alarmAt) {
            alarmAt = NEVER;
            ring.run();
        }
    }

    /** Moves on without ringing, as time does while the job is busy. */
    public void skip(long millis) {
        now.addAndGet(millis);
    }

    @Override
    public long millis() {
        return now.get();
    }

    @Override
    public Alarm alarm(Runnable action) {
        ring = action;
        return this;
    }

    @Override
    public void set(long millis) {
        alarmAt = millis;
    }

    @Override
    public void close() {}
}
