package dev.mullion.stream.window;

import dev.mullion.stream.function.Function;

/** Makes the result for a pair of elements with the same key and window. */
@FunctionalInterface
public interface JoinFunction<A, B, O> extends Function {
    O join(A first, B second) throws Exception;
}
