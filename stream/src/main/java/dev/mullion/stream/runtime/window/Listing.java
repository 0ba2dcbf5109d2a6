package dev.mullion.stream.runtime.window;

import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.runtime.stored.ObjectReader;
import dev.mullion.stream.runtime.stored.ObjectWriter;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Contents that are the elements themselves, in the order they came. */
class Listing implements Contents {
    @Override
    public Object add(@Nullable Object held, Object element, long timestamp) {
        ArrayDeque<Object> elements = held == null ? new ArrayDeque<>(1) : Elements.cast(held);
        elements.add(element);
        return elements;
    }

    /** Moves the shorter list, so that a long session does not pay for each short one that joins it. */
    @Override
    public final Object merge(Object earlier, Object later) {
        ArrayDeque<Object> first = Elements.cast(earlier);
        ArrayDeque<Object> second = Elements.cast(later);
        if (first.size() >= second.size()) {
            first.addAll(second);
            return first;
        }
        first.descendingIterator().forEachRemaining(second::addFirst);
        return second;
    }

    @Override
    public Iterable<Object> read(Object held) throws Exception {
        return Elements.cast(held);
    }

    @Override
    public void snapshot(Object held, ObjectWriter out) {
        out.writeEach((ArrayDeque<?>) held);
    }

    @Override
    public Object restore(ObjectReader in) {
        ArrayDeque<Object> elements = new ArrayDeque<>(1);
        in.readEach(elements);
        return elements;
    }
}
