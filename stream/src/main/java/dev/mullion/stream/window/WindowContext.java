package dev.mullion.stream.window;

import dev.mullion.stream.function.KeyedStateStore;
import dev.mullion.stream.function.OutputTag;

/** What a process function may ask about the window that fires. It is valid only during the call. */
public interface WindowContext<W extends Window> {
    W window();

    long currentProcessingTime();

    /** The new watermark if that made the window fire, and the one from before the element if an element did. */
    long currentWatermark();

    /** State of this key and window. It lasts from one firing to the next, and is dropped when the window closes. */
    KeyedStateStore windowState();

    /** State of this key, which all its windows share. */
    KeyedStateStore globalState();

    <X> void output(OutputTag<X> tag, X value);
}
