package dev.mullion.planner.stream;

import dev.mullion.planner.plan.TimeWindows;

/** What a column of a stream says about the progress of time. */
public sealed interface TimeRole {
    /** A time itself. */
    enum Time implements TimeRole {
        /** The watermark speaks of this column. */
        EVENT,
        /** The clock's time as the row passed. */
        PROCESSING
    }

    /**
     * The end of a row's window. The window's rows are complete once the watermark has reached
     * {@code windows.clock().closesAt(end)}. Behind windows in processing time, the watermark follows the clock.
     *
     * @param time which kind of time the windows are on
     */
    record WindowEnd(TimeWindows windows, Time time) implements TimeRole {}

    /** The start of a row's window. */
    record WindowStart(TimeWindows windows) implements TimeRole {}

    /** Spark's struct of a window's start and end. */
    record Window(WindowEnd end) implements TimeRole {}
}
