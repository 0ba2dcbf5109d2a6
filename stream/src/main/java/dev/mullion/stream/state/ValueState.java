package dev.mullion.stream.state;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One value for each key. */
public interface ValueState<T> extends State {
    /** The value, or null if there is none. */
    @Nullable
    T value() throws IOException;

    /** Null clears the state. */
    void update(@Nullable T value) throws IOException;
}
