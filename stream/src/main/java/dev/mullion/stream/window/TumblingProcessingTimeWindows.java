package dev.mullion.stream.window;

import dev.mullion.stream.time.Time;
import java.time.Duration;

/** Windows of processing time that follow one another without gap or overlap. */
public final class TumblingProcessingTimeWindows extends PeriodicWindows {
    private static final long serialVersionUID = 1;

    private TumblingProcessingTimeWindows(Duration size, Duration offset) {
        super(size, size, offset);
    }

    public static TumblingProcessingTimeWindows of(Duration size) {
        return of(size, Duration.ZERO);
    }

    /** Windows that start {@code offset} after the multiples of their size. */
    public static TumblingProcessingTimeWindows of(Duration size, Duration offset) {
        return new TumblingProcessingTimeWindows(size, offset);
    }

    public static TumblingProcessingTimeWindows of(Time size) {
        return of(size.toDuration());
    }

    public static TumblingProcessingTimeWindows of(Time size, Time offset) {
        return of(size.toDuration(), offset.toDuration());
    }

    @Override
    public boolean isEventTime() {
        return false;
    }
}
