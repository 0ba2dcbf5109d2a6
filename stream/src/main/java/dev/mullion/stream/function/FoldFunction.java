package dev.mullion.stream.function;

/** Adds an element of type {@code O} to a result of type {@code T}. */
@FunctionalInterface
public interface FoldFunction<O, T> extends Function {
    T fold(T accumulator, O value) throws Exception;
}
