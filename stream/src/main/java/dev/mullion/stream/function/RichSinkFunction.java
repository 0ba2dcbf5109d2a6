package dev.mullion.stream.function;

/** A {@link SinkFunction} that is opened and closed, and has a runtime context. */
public abstract class RichSinkFunction<T> extends AbstractRichFunction implements SinkFunction<T> {}
