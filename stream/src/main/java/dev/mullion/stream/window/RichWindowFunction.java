package dev.mullion.stream.window;

import dev.mullion.stream.function.AbstractRichFunction;

/** A {@link WindowFunction} that is opened and closed, and can use keyed state. */
public abstract class RichWindowFunction<I, O, K, W extends Window> extends AbstractRichFunction
        implements WindowFunction<I, O, K, W> {
    private static final long serialVersionUID = 1;
}
