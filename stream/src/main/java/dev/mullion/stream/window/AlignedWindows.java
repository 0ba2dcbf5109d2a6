package dev.mullion.stream.window;

import java.util.Collection;
import java.util.List;

/** An assigner that looks only at the time, so that all keys share its windows and its answers can be kept. */
public abstract class AlignedWindows extends WindowAssigner<Object, TimeWindow> {
    private static final long serialVersionUID = 1;

    AlignedWindows() {}

    /** The windows that hold a time, latest first. No two of an assigner's windows have the same end. */
    public abstract List<TimeWindow> windowsAt(long time);

    /** A stretch around a time in which no window starts or ends. */
    public abstract TimeWindow sliceAt(long time);

    @Override
    public final Collection<TimeWindow> assignWindows(Object element, long timestamp, WindowAssignerContext context) {
        return windowsAt(WindowTimes.timeOf(this, timestamp, context));
    }

    @Override
    public final Trigger<Object, TimeWindow> getDefaultTrigger() {
        return isEventTime() ? EventTimeTrigger.create() : ProcessingTimeTrigger.create();
    }
}
