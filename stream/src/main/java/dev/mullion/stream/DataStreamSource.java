package dev.mullion.stream;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.stream.runtime.graph.Step;

/** The stream of a source. A source has one instance at any parallelism. */
public final class DataStreamSource<T> extends SingleOutputStreamOperator<T> {
    DataStreamSource(StreamExecutionEnvironment environment, Step step) {
        super(environment, step);
    }

    @CanIgnoreReturnValue
    @Override
    public DataStreamSource<T> setParallelism(int parallelism) {
        step.setParallelism(parallelism);
        return this;
    }
}
