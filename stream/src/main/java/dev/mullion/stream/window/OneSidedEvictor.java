package dev.mullion.stream.window;

import java.util.Iterator;
import java.util.function.Predicate;

/** An evictor that does its work either before the window's function or after it. */
public abstract class OneSidedEvictor<T, W extends Window> implements Evictor<T, W> {
    private static final long serialVersionUID = 1;

    private final boolean isAfter;

    OneSidedEvictor(boolean isAfter) {
        this.isAfter = isAfter;
    }

    abstract void evict(Iterable<TimestampedValue<T>> elements, int size);

    @Override
    public final void evictBefore(Iterable<TimestampedValue<T>> elements, int size, W window, EvictorContext context) {
        if (!isAfter) {
            evict(elements, size);
        }
    }

    @Override
    public final void evictAfter(Iterable<TimestampedValue<T>> elements, int size, W window, EvictorContext context) {
        if (isAfter) {
            evict(elements, size);
        }
    }

    static <E> void removeIf(Iterable<E> elements, Predicate<E> isUnwanted) {
        for (Iterator<E> each = elements.iterator(); each.hasNext(); ) {
            if (isUnwanted.test(each.next())) {
                each.remove();
            }
        }
    }
}
