package dev.mullion.stream.runtime.window;

import dev.mullion.stream.runtime.StepContext;
import dev.mullion.stream.runtime.stored.ObjectReader;
import dev.mullion.stream.runtime.stored.ObjectWriter;
import dev.mullion.stream.window.Window;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What a window holds of its elements. A window that holds nothing has null. */
public interface Contents {
    /** Makes the contents for one instance of an operator. */
    interface Factory extends Serializable {
        Contents create(StepContext context);
    }

    @Nullable
    Object add(@Nullable Object held, Object element, long timestamp) throws Exception;

    @Nullable
    Object merge(Object earlier, Object later) throws Exception;

    /** The input of the window's function. */
    Iterable<Object> read(Object held) throws Exception;

    default void snapshot(Object held, ObjectWriter out) {
        out.writeObject(held);
    }

    default Object restore(ObjectReader in) {
        return in.readObject();
    }

    /** Has a window that fires pass its input to {@code reader}, and gives what it holds afterwards. */
    default @Nullable Object fire(Object held, Window window, Reader reader) throws Exception {
        reader.read(read(held));
        return held;
    }

    /** Takes the input of a window that fires. */
    interface Reader {
        void read(Iterable<Object> values) throws Exception;
    }
}
