package dev.mullion.stream.window;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Windows of one size that start at regular steps from the epoch plus an offset. */
public abstract class PeriodicWindows extends AlignedWindows {
    private static final long serialVersionUID = 1;

    /** Each element is added to every window that holds it. */
    private static final long MAX_OVERLAP = 1_000_000;

    private final long size;
    private final long slide;
    private final long offset;

    PeriodicWindows(Duration size, Duration slide, Duration offset) {
        this.size = WindowTimes.positiveMillis(size, "A window's size");
        this.slide = WindowTimes.positiveMillis(slide, "A window's slide");
        this.offset = offset.toMillis();
        if (this.offset <= -this.slide || this.offset >= this.slide) {
            throw new IllegalArgumentException("A window's offset must be shorter than the " + slide
                    + " from one window to the next, but is " + offset + ".");
        }
        if (Math.ceilDiv(this.size, this.slide) > MAX_OVERLAP) {
            throw new IllegalArgumentException("With size " + size + " and slide " + slide
                    + " an element would be in more than " + MAX_OVERLAP + " windows. Choose a longer slide.");
        }
    }

    public long getSize() {
        return size;
    }

    public long getSlide() {
        return slide;
    }

    public long getOffset() {
        return offset;
    }

    @Override
    public final List<TimeWindow> windowsAt(long time) {
        List<TimeWindow> windows = new ArrayList<>();
        for (long start = stepAt(time).getStart(); time - start < size; start -= slide) {
            windows.add(WindowTimes.window(start, size, time));
        }
        return windows;
    }

    @Override
    public final TimeWindow sliceAt(long time) {
        TimeWindow step = stepAt(time);
        long cut = step.getStart() + size % slide; // Where a window ends.
        return time < cut ? new TimeWindow(step.getStart(), cut) : new TimeWindow(cut, step.getEnd());
    }

    private TimeWindow stepAt(long time) {
        return WindowTimes.window(TimeWindow.getWindowStartWithOffset(time, offset, slide), slide, time);
    }
}
