package dev.mullion.stream.window;

import java.time.Duration;

/** Checks of lengths and timestamps that the built-in assigners, triggers and evictors share. */
final class WindowTimes {
    private WindowTimes() {}

    static long positiveMillis(Duration length, String what) {
        if (length.toMillis() <= 0) {
            throw new IllegalArgumentException(what + " must be at least 1 ms, but is " + length + ".");
        }
        return length.toMillis();
    }

    /** The window from {@code start}, for an element at {@code time}. */
    static TimeWindow window(long start, long size, long time) {
        return new TimeWindow(start, end(start, size, time));
    }

    static void requireTimestamp(long time) {
        if (time == Long.MIN_VALUE) {
            throw new IllegalStateException("An element of an event-time window has no timestamp. Call"
                    + " assignTimestampsAndWatermarks before the window, or use a processing-time window; for timeWindow,"
                    + " call setStreamTimeCharacteristic(TimeCharacteristic.ProcessingTime).");
        }
    }

    static long end(long start, long size, long time) {
        requireTimestamp(time);
        if (start > time || start > Long.MAX_VALUE - size) {
            throw new IllegalStateException("No window can hold the timestamp " + time + ". If it is from a count or"
                    + " global window, call assignTimestampsAndWatermarks after that window.");
        }
        return start + size;
    }

    static long timeOf(WindowAssigner<?, ?> assigner, long timestamp, WindowAssigner.WindowAssignerContext context) {
        return assigner.isEventTime() ? timestamp : context.getCurrentProcessingTime();
    }
}
