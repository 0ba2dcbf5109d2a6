package dev.mullion.stream;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.source.StreamSource;
import dev.mullion.stream.runtime.graph.Step;
import java.util.function.Consumer;

/** What the DataFrame API needs to feed and to read streams. Programs have no use for it. */
public final class Bridge {
    private Bridge() {}

    /** The source's batches are those of {@link dev.mullion.stream.runtime.Elements}. */
    public static <T> DataStreamSource<T> source(
            StreamExecutionEnvironment environment, String name, StreamSource source) {
        return new DataStreamSource<>(environment, Step.source(name, last -> source));
    }

    /** Runs just the steps that lead to the stream, and hands over its elements and watermarks. */
    public static void run(DataStream<?> stream, Consumer<Batch> consumer) {
        stream.environment.run(stream.flow, consumer);
    }
}
