package dev.mullion.stream;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.stream.runtime.graph.Step;
import dev.mullion.stream.watermark.WatermarkStrategy;

/** The stream of a source. A source has one instance at any parallelism. */
public final class DataStreamSource<T> extends SingleOutputStreamOperator<T> {
    DataStreamSource(StreamExecutionEnvironment environment, Step step) {
        super(environment, step);
    }

    /** This source with its timestamps and watermarks, which a program sees as one step. */
    DataStreamSource<T> timed(WatermarkStrategy<T> strategy, String name) {
        return new DataStreamSource<>(
                environment, withTimestamps(strategy, true).name(name).step);
    }

    @CanIgnoreReturnValue
    @Override
    public DataStreamSource<T> setParallelism(int parallelism) {
        step.setParallelism(parallelism);
        return this;
    }
}
