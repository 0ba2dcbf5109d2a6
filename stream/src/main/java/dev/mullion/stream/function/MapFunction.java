package dev.mullion.stream.function;

/** Makes one element of each. */
@FunctionalInterface
public interface MapFunction<T, O> extends Function {
    O map(T value) throws Exception;
}
