package dev.mullion.stream.function;

/** A {@link FilterFunction} that is opened and closed, and has a runtime context. */
public abstract class RichFilterFunction<T> extends AbstractRichFunction implements FilterFunction<T> {}
