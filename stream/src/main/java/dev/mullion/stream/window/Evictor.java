package dev.mullion.stream.window;

import java.io.Serializable;

/**
 * Removes elements for good, through their iterator, each time a window fires. A window with an evictor keeps all its
 * elements, and aggregates them anew at each firing.
 */
public interface Evictor<T, W extends Window> extends Serializable {
    /** Called before the window's function, with the elements in the order they came. */
    void evictBefore(Iterable<TimestampedValue<T>> elements, int size, W window, EvictorContext context);

    /** Called after the window's function. */
    void evictAfter(Iterable<TimestampedValue<T>> elements, int size, W window, EvictorContext context);

    /** What an evictor may ask of the running job. */
    interface EvictorContext {
        long getCurrentProcessingTime();

        long getCurrentWatermark();
    }
}
