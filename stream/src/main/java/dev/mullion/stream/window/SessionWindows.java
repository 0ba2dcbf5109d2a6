package dev.mullion.stream.window;

import java.time.Duration;
import java.util.Collection;
import java.util.List;

/** Gives each element the window from its time until a gap later, and merges windows that overlap or touch. */
public abstract class SessionWindows<T> extends MergingWindowAssigner<T, TimeWindow> {
    private static final long serialVersionUID = 1;

    private final SessionWindowTimeGapExtractor<T> gaps;

    SessionWindows(SessionWindowTimeGapExtractor<T> gaps) {
        this.gaps = gaps;
    }

    static SessionWindowTimeGapExtractor<Object> fixed(Duration gap) {
        long millis = WindowTimes.positiveMillis(gap, "A session's gap");
        return element -> millis;
    }

    /** The end of the window of an element at {@code time}. */
    public final long endOf(T element, long time) {
        long gap = gaps.extract(element);
        if (gap <= 0) {
            throw new IllegalArgumentException(
                    "A session's gap must be at least 1 ms, but is " + gap + " for " + element + ".");
        }
        return WindowTimes.end(time, gap, time);
    }

    @Override
    public final Collection<TimeWindow> assignWindows(T element, long timestamp, WindowAssignerContext context) {
        long time = WindowTimes.timeOf(this, timestamp, context);
        return List.of(new TimeWindow(time, endOf(element, time)));
    }

    @Override
    public final void mergeWindows(Collection<TimeWindow> windows, MergeCallback<TimeWindow> callback) {
        TimeWindow.mergeWindows(windows, callback);
    }

    @Override
    @SuppressWarnings("unchecked") // These triggers never look at an element.
    public final Trigger<T, TimeWindow> getDefaultTrigger() {
        Trigger<?, TimeWindow> trigger = isEventTime() ? EventTimeTrigger.create() : ProcessingTimeTrigger.create();
        return (Trigger<T, TimeWindow>) trigger;
    }
}
