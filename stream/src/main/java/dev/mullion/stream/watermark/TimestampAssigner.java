package dev.mullion.stream.watermark;

/** Reads an element's event time, in milliseconds since the epoch. */
@FunctionalInterface
public interface TimestampAssigner<T> {
    long NO_TIMESTAMP = Long.MIN_VALUE;

    /** {@code recordTimestamp} is the one that the element has so far, or {@link #NO_TIMESTAMP}. */
    long extractTimestamp(T element, long recordTimestamp);
}
