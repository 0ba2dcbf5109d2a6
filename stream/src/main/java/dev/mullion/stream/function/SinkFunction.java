package dev.mullion.stream.function;

import org.jspecify.annotations.Nullable;

/** A program's own sink. It overrides one of the two {@code invoke} methods. */
public interface SinkFunction<T> extends Function {
    default void invoke(T value) throws Exception {}

    default void invoke(T value, Context context) throws Exception {
        invoke(value);
    }

    /** Is called after the last element, unless the job fails or is cancelled. */
    default void finish() throws Exception {}

    /** The times of the element in hand. */
    interface Context {
        long currentProcessingTime();

        long currentWatermark();

        /** Null if the element has none. */
        @Nullable
        Long timestamp();
    }
}
