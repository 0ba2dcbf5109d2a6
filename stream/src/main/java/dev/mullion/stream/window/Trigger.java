package dev.mullion.stream.window;

import dev.mullion.stream.state.State;
import dev.mullion.stream.state.StateDescriptor;
import java.io.Serializable;

/**
 * Decides when a window fires. One instance serves many keys and windows, so what it must remember about a window goes
 * into the context. All of that, and the window's timers, is dropped when the window closes.
 */
public abstract class Trigger<T, W extends Window> implements Serializable {
    private static final long serialVersionUID = 1;

    /** Called after the element was added to the window. */
    public abstract TriggerResult onElement(T element, long timestamp, W window, TriggerContext context)
            throws Exception;

    /** Called for the trigger's own timers, and when a processing-time window closes. */
    public abstract TriggerResult onProcessingTime(long time, W window, TriggerContext context) throws Exception;

    /** Called for the trigger's own timers, and when an event-time window closes. */
    public abstract TriggerResult onEventTime(long time, W window, TriggerContext context) throws Exception;

    /** Whether {@link #onMerge} is implemented, which session windows need. */
    public boolean canMerge() {
        return false;
    }

    /** Called with the window that others have grown into. It has no timers yet, and no state but the counter. */
    public void onMerge(W window, OnMergeContext context) throws Exception {
        throw new UnsupportedOperationException(getClass().getName() + " does not implement onMerge.");
    }

    /** Called when the window closes, or is merged into another. */
    public abstract void clear(W window, TriggerContext context) throws Exception;

    /** The time, and the timers and state of the current key and window. */
    public interface TriggerContext {
        long getCurrentProcessingTime();

        long getCurrentWatermark();

        /** A window has at most one timer for each time. */
        void registerProcessingTimeTimer(long time);

        /** A timer that the watermark has already reached goes off at its next rise. */
        void registerEventTimeTimer(long time);

        void deleteProcessingTimeTimer(long time);

        void deleteEventTimeTimer(long time);

        <S extends State> S getPartitionedState(StateDescriptor<S, ?> descriptor);

        /** A number that costs less than state. It starts at 0, and windows that merge add theirs up. */
        long getCounter();

        void setCounter(long value);
    }

    /** The context of a window that others have just been merged into. */
    public interface OnMergeContext extends TriggerContext {
        /** Combines the merged windows' list, reducing or aggregating state into this window's. */
        <S extends State> void mergePartitionedState(StateDescriptor<S, ?> descriptor) throws Exception;
    }
}
