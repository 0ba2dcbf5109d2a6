package dev.mullion.stream.function;

/** A {@link SourceFunction} that is opened and closed, and has a runtime context. */
public abstract class RichSourceFunction<T> extends AbstractRichFunction implements SourceFunction<T> {}
