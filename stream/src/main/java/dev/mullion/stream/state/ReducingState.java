package dev.mullion.stream.state;

/** For each key, the values added so far, combined into one. */
public interface ReducingState<T> extends AggregatingState<T, T> {}
