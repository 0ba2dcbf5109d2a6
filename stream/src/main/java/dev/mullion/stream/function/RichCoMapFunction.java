package dev.mullion.stream.function;

/** A {@link CoMapFunction} that is opened and closed, and has a runtime context. */
public abstract class RichCoMapFunction<IN1, IN2, OUT> extends AbstractRichFunction
        implements CoMapFunction<IN1, IN2, OUT> {}
