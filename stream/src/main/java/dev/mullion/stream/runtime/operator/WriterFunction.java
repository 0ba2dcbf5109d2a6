package dev.mullion.stream.runtime.operator;

import static java.util.Objects.requireNonNull;

import dev.mullion.stream.function.CheckpointedFunction;
import dev.mullion.stream.function.FunctionInitializationContext;
import dev.mullion.stream.function.FunctionSnapshotContext;
import dev.mullion.stream.function.OpenContext;
import dev.mullion.stream.function.RichSinkFunction;
import dev.mullion.stream.function.Sink;
import dev.mullion.stream.function.SinkFunction;
import dev.mullion.stream.function.SinkWriter;
import dev.mullion.stream.function.WriterInitContext;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Drives the writer of a {@link Sink}. It is flushed at each checkpoint, so a job that resumes has lost nothing in its buffer. */
final class WriterFunction<T> extends RichSinkFunction<T> implements CheckpointedFunction {
    private static final long serialVersionUID = 1;

    private final Sink<T> sink;
    private transient @Nullable SinkWriter<T> writer;
    private boolean hasEnded;

    WriterFunction(Sink<T> sink) {
        this.sink = sink;
    }

    @Override
    public void initializeState(FunctionInitializationContext context) {}

    @Override
    public void open(OpenContext context) throws IOException {
        writer = sink.createWriter(new WriterInitContext(getRuntimeContext().getTaskInfo()));
    }

    @Override
    public void invoke(T value, SinkFunction.Context context) throws Exception {
        requireNonNull(writer).write(value, (SinkWriter.Context) context);
    }

    @Override
    public void snapshotState(FunctionSnapshotContext context) throws Exception {
        if (!hasEnded) {
            requireNonNull(writer).flush(false);
        }
    }

    @Override
    public void finish() throws Exception {
        hasEnded = true;
        requireNonNull(writer).flush(true);
    }

    @Override
    public void close() throws Exception {
        if (writer != null) {
            writer.close();
        }
    }
}
