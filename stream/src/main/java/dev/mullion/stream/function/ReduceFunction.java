package dev.mullion.stream.function;

/** Combines the result so far with the next element. */
@FunctionalInterface
public interface ReduceFunction<T> extends Function {
    T reduce(T first, T second) throws Exception;
}
