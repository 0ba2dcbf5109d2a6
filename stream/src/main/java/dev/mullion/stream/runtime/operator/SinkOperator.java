package dev.mullion.stream.runtime.operator;

import dev.mullion.stream.function.Sink;
import dev.mullion.stream.function.SinkFunction;
import dev.mullion.stream.function.SinkWriter;
import dev.mullion.stream.runtime.ElementOperator;
import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.runtime.StepContext;
import org.jspecify.annotations.Nullable;

/** Hands each element to a program's sink. */
public final class SinkOperator<T> extends ElementOperator<Object> implements SinkWriter.Context {
    private final SinkFunction<T> function;

    public SinkOperator(StepContext context, SinkFunction<T> function) {
        super(context);
        this.function = context.own(function);
    }

    /** A sink of Flink 2 in the older form. */
    public static <T> SinkFunction<T> functionOf(Sink<T> sink) {
        return new WriterFunction<>(sink);
    }

    @Override
    protected void process(int input, Object element, long timestamp) throws Exception {
        function.invoke(Elements.cast(element), this);
    }

    @Override
    protected boolean fireAtEnd() throws Exception {
        function.finish();
        return false;
    }

    @Override
    public @Nullable Long timestamp() {
        return Elements.boxed(out.timestamp());
    }
}
