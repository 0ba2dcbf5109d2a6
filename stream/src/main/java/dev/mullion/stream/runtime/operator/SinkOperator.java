package dev.mullion.stream.runtime.operator;

import static java.util.Objects.requireNonNull;

import dev.mullion.stream.function.OpenContext;
import dev.mullion.stream.function.RichSinkFunction;
import dev.mullion.stream.function.Sink;
import dev.mullion.stream.function.SinkFunction;
import dev.mullion.stream.function.SinkWriter;
import dev.mullion.stream.function.WriterInitContext;
import dev.mullion.stream.runtime.ElementOperator;
import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.runtime.StepContext;
import java.io.IOException;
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
        return new RichSinkFunction<T>() {
            private transient @Nullable SinkWriter<T> writer;

            @Override
            public void open(OpenContext context) throws IOException {
                writer = sink.createWriter(
                        new WriterInitContext(getRuntimeContext().getTaskInfo()));
            }

            @Override
            public void invoke(T value, SinkFunction.Context context) throws Exception {
                requireNonNull(writer).write(value, (SinkWriter.Context) context);
            }

            @Override
            public void finish() throws Exception {
                requireNonNull(writer).flush(true);
            }

            @Override
            public void close() throws Exception {
                if (writer != null) {
                    writer.close();
                }
            }
        };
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

    @Override
    protected void snapshotParts(StateSink sink) {}

    @Override
    protected void restorePart(long hash, Object part) {
        throw new IllegalStateException("state for a sink");
    }
}
