package dev.mullion.stream.window;

import dev.mullion.stream.function.Collector;
import dev.mullion.stream.function.Function;

/** Makes any number of results for a pair of elements with the same key and window. */
@FunctionalInterface
public interface FlatJoinFunction<A, B, O> extends Function {
    void join(A first, B second, Collector<O> out) throws Exception;
}
