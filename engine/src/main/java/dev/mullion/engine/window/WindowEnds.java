package dev.mullion.engine.window;

import dev.mullion.planner.plan.TimeShift;
import dev.mullion.planner.plan.TimeWindows;

/** Where aligned windows end. The windows that hold a time end at {@link #first}, at {@link #last} and between them. */
final class WindowEnds {
    private final TimeWindows.Aligned shape;
    private final Grid ends;
    private final Grid starts;

    WindowEnds(TimeWindows.Aligned shape) {
        this.shape = shape;
        starts = Grid.starts(shape);
        ends = new Grid(shape.period(), starts.offset() - (shape.period() - shape.size() % shape.period()));
    }

    long period() {
        return ends.width();
    }

    long first(long time) {
        return TimeShift.plus(ends.floor(time), period());
    }

    long startOf(long end) {
        return isCumulating() ? starts.floor(end - 1) : TimeShift.plus(end, -shape.size());
    }

    boolean isCumulating() {
        return shape instanceof TimeWindows.Cumulating;
    }

    /** Whether both are ends of windows, and so near that one time can be in all those from the first to the last. */
    boolean isSpan(long first, long last) {
        return ends.floor(first) == first && ends.floor(last) == last && first <= last && startOf(last) < first;
    }

    /** This is before {@link #first} for a time that lies between two windows. */
    long last(long time) {
        return TimeShift.plus(starts.floor(time), shape.size());
    }
}
