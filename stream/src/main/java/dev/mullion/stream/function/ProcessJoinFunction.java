package dev.mullion.stream.function;

/** Deals with each pair that an interval join finds. */
public abstract class ProcessJoinFunction<IN1, IN2, OUT> extends AbstractRichFunction {
    public abstract void processElement(IN1 left, IN2 right, Context context, Collector<OUT> out) throws Exception;

    /** What is known of the pair. */
    public abstract class Context {
        public abstract long getLeftTimestamp();

        public abstract long getRightTimestamp();

        /** The later of the two, which the output gets. */
        public abstract long getTimestamp();

        /** Emits to a side output. */
        public abstract <X> void output(OutputTag<X> tag, X value);
    }
}
