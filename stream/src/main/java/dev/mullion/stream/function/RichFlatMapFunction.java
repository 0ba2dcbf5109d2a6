package dev.mullion.stream.function;

/** A {@link FlatMapFunction} that is opened and closed, and has a runtime context. */
public abstract class RichFlatMapFunction<T, O> extends AbstractRichFunction implements FlatMapFunction<T, O> {}
