package dev.mullion.stream.function;

/** A {@link ReduceFunction} that is opened and closed, and has a runtime context. */
public abstract class RichReduceFunction<T> extends AbstractRichFunction implements ReduceFunction<T> {}
