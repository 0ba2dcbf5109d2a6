package dev.mullion.stream.window;

import dev.mullion.stream.time.Time;
import java.time.Duration;

/** Windows of event time that follow one another without gap or overlap. */
public final class TumblingEventTimeWindows extends PeriodicWindows {
    private static final long serialVersionUID = 1;

    private TumblingEventTimeWindows(Duration size, Duration offset) {
        super(size, size, offset);
    }

    public static TumblingEventTimeWindows of(Duration size) {
        return of(size, Duration.ZERO);
    }

    /** Windows that start {@code offset} after the multiples of their size. */
    public static TumblingEventTimeWindows of(Duration size, Duration offset) {
        return new TumblingEventTimeWindows(size, offset);
    }

    public static TumblingEventTimeWindows of(Time size) {
        return of(size.toDuration());
    }

    public static TumblingEventTimeWindows of(Time size, Time offset) {
        return of(size.toDuration(), offset.toDuration());
    }

    @Override
    public boolean isEventTime() {
        return true;
    }
}
