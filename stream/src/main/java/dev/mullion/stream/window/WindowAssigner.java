package dev.mullion.stream.window;

import java.io.Serializable;
import java.util.Collection;

/** Says which windows an element belongs to. */
public abstract class WindowAssigner<T, W extends Window> implements Serializable {
    private static final long serialVersionUID = 1;

    /** The element's windows, of which there may be none. Without a timestamp it has {@link Long#MIN_VALUE}. */
    public abstract Collection<W> assignWindows(T element, long timestamp, WindowAssignerContext context);

    /** The trigger that applies unless the stream is given another. */
    public abstract Trigger<T, W> getDefaultTrigger();

    /** Whether the watermark closes the windows. Otherwise the clock does. */
    public abstract boolean isEventTime();

    /** What an assigner may ask of the running job. */
    public abstract static class WindowAssignerContext {
        public abstract long getCurrentProcessingTime();
    }
}
