package dev.mullion.stream.window;

import dev.mullion.stream.time.Time;
import java.time.Duration;

/** Keeps the elements that are less than a length of time older than the window's newest, and those without a time. */
public final class TimeEvictor<W extends Window> extends OneSidedEvictor<Object, W> {
    private static final long serialVersionUID = 1;

    private final long millis;

    private TimeEvictor(Duration length, boolean isAfter) {
        super(isAfter);
        if (length.isNegative()) {
            throw new IllegalArgumentException("A window cannot keep the elements of the last " + length + ".");
        }
        millis = length.toMillis();
    }

    public static <W extends Window> TimeEvictor<W> of(Duration length) {
        return of(length, false);
    }

    public static <W extends Window> TimeEvictor<W> of(Duration length, boolean evictAfter) {
        return new TimeEvictor<>(length, evictAfter);
    }

    public static <W extends Window> TimeEvictor<W> of(Time length) {
        return of(length, false);
    }

    public static <W extends Window> TimeEvictor<W> of(Time length, boolean evictAfter) {
        return of(length.toDuration(), evictAfter);
    }

    @Override
    void evict(Iterable<TimestampedValue<Object>> elements, int size) {
        long newest = Long.MIN_VALUE;
        for (TimestampedValue<Object> element : elements) {
            newest = Math.max(newest, element.getTimestamp());
        }
        long cutoff = newest - millis;
        removeIf(elements, element -> element.hasTimestamp() && element.getTimestamp() <= cutoff);
    }
}
