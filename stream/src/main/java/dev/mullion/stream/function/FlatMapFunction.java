package dev.mullion.stream.function;

/** Makes any number of elements of each. */
@FunctionalInterface
public interface FlatMapFunction<T, O> extends Function {
    void flatMap(T value, Collector<O> out) throws Exception;
}
