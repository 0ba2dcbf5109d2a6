package dev.mullion.stream.function;

/** Says which elements to keep. */
@FunctionalInterface
public interface FilterFunction<T> extends Function {
    boolean filter(T value) throws Exception;
}
