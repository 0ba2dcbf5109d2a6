package dev.mullion.stream.function;

/** Takes the elements that a function emits. The function may change an element afterwards and emit it again. */
@FunctionalInterface
public interface Collector<T> {
    void collect(T element);
}
