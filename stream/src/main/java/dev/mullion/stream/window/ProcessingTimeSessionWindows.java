package dev.mullion.stream.window;

import dev.mullion.stream.time.Time;
import java.time.Duration;

/** Sessions that end when a key has had no element for a gap of processing time. */
public final class ProcessingTimeSessionWindows extends SessionWindows<Object> {
    private static final long serialVersionUID = 1;

    private ProcessingTimeSessionWindows(Duration gap) {
        super(fixed(gap));
    }

    public static ProcessingTimeSessionWindows withGap(Duration gap) {
        return new ProcessingTimeSessionWindows(gap);
    }

    public static ProcessingTimeSessionWindows withGap(Time gap) {
        return withGap(gap.toDuration());
    }

    public static <T> DynamicProcessingTimeSessionWindows<T> withDynamicGap(SessionWindowTimeGapExtractor<T> gaps) {
        return DynamicProcessingTimeSessionWindows.withDynamicGap(gaps);
    }

    @Override
    public boolean isEventTime() {
        return false;
    }
}
