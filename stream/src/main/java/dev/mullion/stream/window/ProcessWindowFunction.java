package dev.mullion.stream.window;

import dev.mullion.stream.function.AbstractRichFunction;
import dev.mullion.stream.function.Collector;

/** A window function that also sees the time, keeps state and has side outputs. */
public abstract class ProcessWindowFunction<I, O, K, W extends Window> extends AbstractRichFunction {
    private static final long serialVersionUID = 1;

    /** {@code elements} has them in the order they came, or the one value that they were aggregated to. */
    public abstract void process(K key, Context context, Iterable<I> elements, Collector<O> out) throws Exception;

    /** Called when a window closes. */
    public void clear(Context context) throws Exception {}

    /** An inner class, so that subclasses can name it without type arguments. */
    public abstract class Context implements WindowContext<W> {}
}
