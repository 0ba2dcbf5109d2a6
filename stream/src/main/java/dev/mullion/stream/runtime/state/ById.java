package dev.mullion.stream.runtime.state;

import java.util.Arrays;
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
            values = Arrays.copyOf(values, Math.max(id + 1, 2 * values.length));
        }
        values[id] = value;
    }
}
