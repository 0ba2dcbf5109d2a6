package dev.mullion.stream.runtime.state;

import dev.mullion.columns.vector.Growth;
import org.jspecify.annotations.Nullable;

/** An array by key id that grows as it is written to. */
final class ById<T> {
    private @Nullable Object[] values = new Object[0];

    @SuppressWarnings("unchecked") // Only set writes there.
    @Nullable
    T get(int id) {
        return id < values.length ? (T) values[id] : null;
    }

    void set(int id, @Nullable T value) {
        if (id >= values.length) {
            values = Growth.ensure(values, id + 1);
        }
        values[id] = value;
    }
}
