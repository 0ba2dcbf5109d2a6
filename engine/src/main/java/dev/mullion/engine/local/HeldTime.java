package dev.mullion.engine.local;

import dev.mullion.engine.clock.Clock;

/** How long the job has kept one source from reading on. Any thread may use it. */
final class HeldTime {
    private final Clock clock;
    private int holds;
    private long since;
    private long earlier;

    HeldTime(Clock clock) {
        this.clock = clock;
    }

    synchronized void begin() {
        if (holds++ == 0) {
            since = clock.millis();
        }
    }

    synchronized void end() {
        if (holds == 1) {
            earlier = millis();
        }
        holds--;
    }

    synchronized long millis() {
        return earlier + (holds == 0 ? 0 : Math.max(0, clock.millis() - since));
    }
}
