package dev.mullion.stream.function;

/** A {@link MapFunction} that is opened and closed, and has a runtime context. */
public abstract class RichMapFunction<T, O> extends AbstractRichFunction implements MapFunction<T, O> {}
