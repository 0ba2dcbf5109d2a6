package dev.mullion.stream.window;

import java.util.Iterator;

/** Keeps the elements that came last. */
public final class CountEvictor<W extends Window> extends OneSidedEvictor<Object, W> {
    private static final long serialVersionUID = 1;

    private final long count;

    private CountEvictor(long count, boolean isAfter) {
        super(isAfter);
        if (count < 0) {
            throw new IllegalArgumentException("A window cannot keep " + count + " elements.");
        }
        this.count = count;
    }

    public static <W extends Window> CountEvictor<W> of(long count) {
        return of(count, false);
    }

    public static <W extends Window> CountEvictor<W> of(long count, boolean evictAfter) {
        return new CountEvictor<>(count, evictAfter);
    }

    @Override
    void evict(Iterable<TimestampedValue<Object>> elements, int size) {
        Iterator<TimestampedValue<Object>> oldest = elements.iterator();
        for (long left = size; left > count; left--) {
            oldest.next();
            oldest.remove();
        }
    }
}
