package dev.mullion.stream.window;

import dev.mullion.stream.time.Time;
import java.time.Duration;

/** Windows of processing time, one of which starts at every multiple of the slide. */
public final class SlidingProcessingTimeWindows extends PeriodicWindows {
    private static final long serialVersionUID = 1;

    private SlidingProcessingTimeWindows(Duration size, Duration slide, Duration offset) {
        super(size, slide, offset);
    }

    public static SlidingProcessingTimeWindows of(Duration size, Duration slide) {
        return of(size, slide, Duration.ZERO);
    }

    /** Windows that start {@code offset} after the multiples of the slide. */
    public static SlidingProcessingTimeWindows of(Duration size, Duration slide, Duration offset) {
        return new SlidingProcessingTimeWindows(size, slide, offset);
    }

    public static SlidingProcessingTimeWindows of(Time size, Time slide) {
        return of(size.toDuration(), slide.toDuration());
    }

    public static SlidingProcessingTimeWindows of(Time size, Time slide, Time offset) {
        return of(size.toDuration(), slide.toDuration(), offset.toDuration());
    }

    @Override
    public boolean isEventTime() {
        return false;
    }
}
