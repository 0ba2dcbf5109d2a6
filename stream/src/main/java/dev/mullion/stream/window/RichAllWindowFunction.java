package dev.mullion.stream.window;

import dev.mullion.stream.function.AbstractRichFunction;

/** An {@link AllWindowFunction} that is opened and closed. */
public abstract class RichAllWindowFunction<I, O, W extends Window> extends AbstractRichFunction
        implements AllWindowFunction<I, O, W> {
    private static final long serialVersionUID = 1;
}
