package dev.mullion.stream.function;

/** A {@link CoFlatMapFunction} that is opened and closed, and has a runtime context. */
public abstract class RichCoFlatMapFunction<IN1, IN2, OUT> extends AbstractRichFunction
        implements CoFlatMapFunction<IN1, IN2, OUT> {}
