package dev.mullion.stream.window;

import dev.mullion.stream.function.Collector;
import dev.mullion.stream.function.Function;

/** Is given what two streams have for one key and window. One of the two may have nothing. */
@FunctionalInterface
public interface CoGroupFunction<A, B, O> extends Function {
    void coGroup(Iterable<A> first, Iterable<B> second, Collector<O> out) throws Exception;
}
