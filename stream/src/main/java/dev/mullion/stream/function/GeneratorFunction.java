package dev.mullion.stream.function;

/** Makes the element with a given number. */
@FunctionalInterface
public interface GeneratorFunction<T, O> extends Function {
    O map(T value) throws Exception;
}
