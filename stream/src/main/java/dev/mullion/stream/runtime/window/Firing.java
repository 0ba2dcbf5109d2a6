package dev.mullion.stream.runtime.window;

import dev.mullion.stream.function.Collector;
import dev.mullion.stream.runtime.StepContext;
import dev.mullion.stream.window.Window;
import dev.mullion.stream.window.WindowContext;
import java.io.Serializable;

/** A window's function, in whichever form the program gave it. */
public interface Firing {
    /** Makes the function for one instance of an operator. The context always shows the window at hand. */
    interface Factory extends Serializable {
        Firing create(StepContext step, Context context);
    }

    /** The window at hand, and its key. */
    interface Context extends WindowContext<Window> {
        Object key();
    }

    void fire(Iterable<Object> values, Collector<Object> out) throws Exception;

    /** Whether the key's state must be looked up for it. */
    default boolean mayUseState() {
        return true;
    }

    /** Learns that the window closes. */
    default void clear() throws Exception {}
}
