package dev.mullion.engine.window;

import dev.mullion.planner.plan.TimeShift;
import dev.mullion.planner.plan.WindowClock;

/** Cuts the closed windows out of spans. */
record OpenWindows(WindowClock clock, long period) {
    /** The end of the span's first window that is open, or something after {@code last}. */
    long first(long first, long last, long watermark) {
        if (first > last || clock.closesAt(first) > watermark) {
            return first;
        }
        long closed = 0;
        long open = (last - first) / period + 1;
        while (open - closed > 1) {
            long middle = (closed + open) >>> 1;
            if (clock.closesAt(first + middle * period) <= watermark) {
                closed = middle;
            } else {
                open = middle;
            }
        }
        return TimeShift.plus(first, open * period);
    }
}
