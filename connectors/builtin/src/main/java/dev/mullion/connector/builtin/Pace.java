package dev.mullion.connector.builtin;

import dev.mullion.engine.clock.Clock;
import java.util.concurrent.Semaphore;

/** Spreads rows evenly over time: row {@code n} is due {@code n / rate} seconds after the start. */
final class Pace implements AutoCloseable {
    static final long UNLIMITED = Long.MAX_VALUE;

    private final Clock clock;
    private final long rowsPerSecond;
    private final long start;
    private final Semaphore rings = new Semaphore(0);
    private final Clock.Alarm alarm;

    Pace(Clock clock, long rowsPerSecond) {
        this.clock = clock;
        this.rowsPerSecond = rowsPerSecond;
        start = clock.millis();
        alarm = clock.alarm(rings::release);
    }

    /** Waits until the row is due, and gives the number of rows that are due from it on. */
    long await(long row) throws InterruptedException {
        if (rowsPerSecond == UNLIMITED) {
            return Long.MAX_VALUE;
        }
        long due = start + (long) Math.ceil(row * 1000.0 / rowsPerSecond);
        while (clock.millis() < due) {
            alarm.set(due);
            if (clock.millis() < due) { // A clock that is moved by hand may have passed the alarm before it was set.
                rings.acquire();
            }
        }
        return Math.max(1, (long) ((double) (clock.millis() - start) * rowsPerSecond / 1000 + 1) - row);
    }

    @Override
    public void close() {
        alarm.close();
    }
}
