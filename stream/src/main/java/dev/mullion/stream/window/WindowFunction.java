package dev.mullion.stream.window;

import dev.mullion.stream.function.Collector;
import dev.mullion.stream.function.Function;

/** Turns one key's window into any number of results. */
@FunctionalInterface
public interface WindowFunction<I, O, K, W extends Window> extends Function {
    /** {@code input} has the elements in the order they came, or the one value that they were aggregated to. */
    void apply(K key, W window, Iterable<I> input, Collector<O> out) throws Exception;
}
