package dev.mullion.session.trigger;

import dev.mullion.engine.checkpoint.AskedCheckpoints;
import dev.mullion.engine.checkpoint.CheckpointErrors;
import dev.mullion.engine.checkpoint.CheckpointFolder;
import dev.mullion.engine.source.MarkSections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/**
 * What a query keeps in its folder: before a trigger's rows reach the sink an intent, which fixes its input, and after it
 * a checkpoint. An intent that no checkpoint has followed is a trigger to run again.
 */
final class TriggerLog implements AutoCloseable {
    private static final String BATCH = "batch";
    private static final String ENDED = "ended";
    private static final String SOURCES = "source:";
    private static final String WATERMARK = "watermark:";

    /** Where a query begins. */
    enum Stage {
        NEW,
        BETWEEN_TRIGGERS,
        /** The positions are those after the trigger's input, and all else is as before it. */
        IN_A_TRIGGER,
        ENDED
    }

    /** What the folder says of a query, with the number of its next trigger. */
    record Start(Stage stage, long batchId, Map<String, Long> positions, Map<String, Long> watermark) {
        static final Start NEW = new Start(Stage.NEW, 0, Map.of(), Map.of());
    }

    private final CheckpointFolder folder;
    private final AskedCheckpoints checkpoints;

    TriggerLog(String location) {
        folder = CheckpointFolder.open(location);
        checkpoints = new AskedCheckpoints(folder);
    }

    AskedCheckpoints checkpoints() {
        return checkpoints;
    }

    UUID queryId() {
        return UUID.fromString(folder.jobId());
    }

    /** Takes the mark of the checkpoint that the job has resumed from. */
    Start read(Map<String, Long> mark) {
        Map<String, Long> intent = folder.intent();
        long next = mark.getOrDefault(BATCH, -1L);
        long intended = intent.getOrDefault(BATCH, -1L);
        if (intended > next) {
            throw CheckpointErrors.damaged(folder.path(), "it lacks the state from before trigger " + intended);
        }
        if (mark.isEmpty()) {
            return Start.NEW;
        }
        Stage stage =
                intended < next ? Stage.BETWEEN_TRIGGERS : intent.containsKey(ENDED) ? Stage.ENDED : Stage.IN_A_TRIGGER;
        return new Start(
                stage,
                next,
                MarkSections.get(stage == Stage.IN_A_TRIGGER ? intent : mark, SOURCES),
                MarkSections.get(mark, WATERMARK));
    }

    void declare(long batchId, Map<String, Long> positions) {
        folder.declare(mark(batchId, positions));
    }

    /** A job that has ended has no state worth keeping. The number is that of the last checkpoint. */
    void declareEnd(long batchId) {
        folder.declare(Map.of(BATCH, batchId, ENDED, 1L));
    }

    /** Takes the checkpoint from before the trigger of that number, unless the job has ended or failed. */
    boolean checkpoint(long batchId, Map<String, Long> positions, Map<String, Long> watermark) {
        Map<String, Long> mark = mark(batchId, positions);
        MarkSections.put(mark, WATERMARK, watermark);
        return checkpoints.take(mark);
    }

    private static Map<String, Long> mark(long batchId, Map<String, Long> positions) {
        Map<String, Long> mark = new LinkedHashMap<>(Map.of(BATCH, batchId));
        MarkSections.put(mark, SOURCES, positions);
        return mark;
    }

    @Override
    public void close() {
        folder.close();
    }
}
