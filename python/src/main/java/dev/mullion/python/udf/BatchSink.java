package dev.mullion.python.udf;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.python.worker.Conversation;
import dev.mullion.python.worker.Task;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A stream's {@code foreachBatch}. One worker serves all the triggers, so the function keeps its state between them. */
public final class BatchSink implements AutoCloseable {
    private static final StructType TRIGGER =
            new StructType().add("frame", ScalarType.STRING).add("number", ScalarType.BIGINT);

    private final Task task;
    private @Nullable Conversation conversation;

    /** @param url by which the worker joins the session */
    public BatchSink(PythonFunction function, String url, Settings settings) {
        Task.Style style = new Task.Style(function.kind(), false, List.of(), 0, Map.of("url", url));
        task = function.task(style, TRIGGER, new StructType(), settings);
    }

    /** Calls the function with the DataFrame that the session holds under the id {@code frame}. */
    public void write(String frame, long trigger) {
        if (conversation == null) {
            conversation = task.start(0);
            conversation.listen();
        }
        conversation.feed(new Batch(
                1, Values.constant(ScalarType.STRING, frame, 1), Values.constant(ScalarType.BIGINT, trigger, 1)));
        conversation.listen();
    }

    @Override
    public void close() {
        if (conversation != null) {
            conversation.close();
        }
    }
}
