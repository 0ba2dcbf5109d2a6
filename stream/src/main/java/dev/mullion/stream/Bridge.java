package dev.mullion.stream;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.source.SourceOutput;
import dev.mullion.engine.source.StreamSource;
import dev.mullion.stream.runtime.graph.Step;
import java.util.function.Consumer;

/** What the DataFrame API needs to feed and to read streams. Programs have no use for it. */
public final class Bridge {
    public static final String JOB_KIND = "A job that converts between a DataFrame and a DataStream";

    private Bridge() {}

    /** One API's job runs as a source of the other's, whose checkpoints would miss its state. */
    public static void refuseCheckpoints(SourceOutput output) {
        if (output.isCheckpointed()) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("%s cannot take checkpoints.", JOB_KIND)
                    .hint("Write all of the job in one of the two APIs, or join two jobs by a topic or a folder.");
        }
    }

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
