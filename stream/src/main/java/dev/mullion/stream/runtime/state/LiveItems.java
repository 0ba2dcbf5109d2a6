package dev.mullion.stream.runtime.state;

import java.util.Collection;
import java.util.Iterator;
import java.util.function.Function;

/** Goes through a state's items after dropping those that have expired, and shows each as the program wrote it. */
final class LiveItems<S, T> implements Iterator<T> {
    private final Iterator<S> items;
    private final Function<S, T> show;

    LiveItems(Collection<S> all, Lifetime lifetime, Function<S, Object> stored, Function<S, T> show) {
        if (!lifetime.isEndless()) {
            all.removeIf(item -> lifetime.hasExpired(stored.apply(item)));
        }
        items = all.iterator();
        this.show = show;
    }

    @Override
    public boolean hasNext() {
        return items.hasNext();
    }

    @Override
    public T next() {
        return show.apply(items.next());
    }

    @Override
    public void remove() {
        items.remove();
    }
}
