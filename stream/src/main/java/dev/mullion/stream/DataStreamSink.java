package dev.mullion.stream;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.stream.runtime.graph.Step;

/** The settings of a sink. It has one instance, and so sees the elements in order, unless its own parallelism is set. */
public final class DataStreamSink<T> {
    private final Step step;

    DataStreamSink(SingleOutputStreamOperator<T> operator) {
        step = operator.step;
    }

    @CanIgnoreReturnValue
    public DataStreamSink<T> name(String name) {
        step.setName(name);
        return this;
    }

    @CanIgnoreReturnValue
    public DataStreamSink<T> uid(String uid) {
        step.setUid(uid);
        return this;
    }

    @CanIgnoreReturnValue
    public DataStreamSink<T> setParallelism(int parallelism) {
        step.setParallelism(parallelism);
        return this;
    }
}
