package dev.mullion.stream.runtime.window;

import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.runtime.object.Copier;
import dev.mullion.stream.runtime.stored.ObjectReader;
import dev.mullion.stream.runtime.stored.ObjectWriter;
import dev.mullion.stream.window.Evictor;
import dev.mullion.stream.window.TimestampedValue;
import dev.mullion.stream.window.Window;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Contents under an evictor: all elements with their times. Those that it leaves are aggregated at each firing. */
final class Evicting extends Listing {
    private final Evictor<Object, Window> evictor;
    private final Evictor.EvictorContext context;
    private final Contents aggregation;
    private final Copier copier = new Copier();

    Evicting(Evictor<Object, Window> evictor, Evictor.EvictorContext context, Contents aggregation) {
        this.evictor = evictor;
        this.context = context;
        this.aggregation = aggregation;
    }

    @Override
    public Object add(@Nullable Object held, Object element, long timestamp) {
        return super.add(held, new TimestampedValue<>(element, timestamp), timestamp);
    }

    @Override
    public Iterable<Object> read(Object held) throws Exception {
        Object aggregate = null;
        for (TimestampedValue<Object> element : Elements.<Iterable<TimestampedValue<Object>>>cast(held)) {
            // A function may change its arguments, and the element is needed again.
            aggregate = aggregation.add(aggregate, copier.copy(element.getValue()), element.getTimestamp());
        }
        return aggregate == null ? List.of() : aggregation.read(aggregate);
    }

    @Override
    public @Nullable Object fire(Object held, Window window, Reader reader) throws Exception {
        Collection<TimestampedValue<Object>> elements = Elements.cast(held);
        evictor.evictBefore(elements, elements.size(), window, context);
        if (!elements.isEmpty()) {
            reader.read(read(held));
            evictor.evictAfter(elements, elements.size(), window, context);
        }
        return elements.isEmpty() ? null : held;
    }

    @Override
    public void snapshot(Object held, ObjectWriter out) {
        Collection<TimestampedValue<Object>> elements = Elements.cast(held);
        out.writeCount(elements.size());
        for (TimestampedValue<Object> element : elements) {
            out.writeObject(element.getValue());
            out.writeLong(element.getTimestamp());
        }
    }

    @Override
    public Object restore(ObjectReader in) {
        ArrayDeque<Object> elements = new ArrayDeque<>(1);
        for (int left = in.readCount(); left > 0; left--) {
            elements.add(new TimestampedValue<>(in.readObject(), in.readLong()));
        }
        return elements;
    }
}
