package dev.mullion.stream.function;

/** Gives the key of an element: the same each time, and neither null nor an array. */
@FunctionalInterface
public interface KeySelector<IN, KEY> extends Function {
    KEY getKey(IN value) throws Exception;
}
