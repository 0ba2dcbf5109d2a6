package dev.mullion.stream.window;

import dev.mullion.stream.time.Time;
import java.time.Duration;

/** Sessions that end when a key has had no element for a gap of event time. */
public final class EventTimeSessionWindows extends SessionWindows<Object> {
    private static final long serialVersionUID = 1;

    private EventTimeSessionWindows(Duration gap) {
        super(fixed(gap));
    }

    public static EventTimeSessionWindows withGap(Duration gap) {
        return new EventTimeSessionWindows(gap);
    }

    public static EventTimeSessionWindows withGap(Time gap) {
        return withGap(gap.toDuration());
    }

    public static <T> DynamicEventTimeSessionWindows<T> withDynamicGap(SessionWindowTimeGapExtractor<T> gaps) {
        return DynamicEventTimeSessionWindows.withDynamicGap(gaps);
    }

    @Override
    public boolean isEventTime() {
        return true;
    }
}
