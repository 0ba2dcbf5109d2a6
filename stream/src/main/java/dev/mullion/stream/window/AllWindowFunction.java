package dev.mullion.stream.window;

import dev.mullion.stream.function.Collector;
import dev.mullion.stream.function.Function;

/** Turns a window over a whole stream into any number of results. */
@FunctionalInterface
public interface AllWindowFunction<I, O, W extends Window> extends Function {
    /** {@code values} has the elements in the order they came, or the one value that they were aggregated to. */
    void apply(W window, Iterable<I> values, Collector<O> out) throws Exception;
}
