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
    private static final long NONE = -1;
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

    /** The trigger after the latest checkpoint. A job that ends at once, as one that reads no stream does, never has any. */
    private long next = NONE;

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
        next = mark.getOrDefault(BATCH, NONE);
        long intended = intent.getOrDefault(BATCH, NONE);
        if (!mark.isEmpty() && (next < 0 || next > Long.MAX_VALUE / 16)) {
            throw CheckpointErrors.damaged(folder.path(), "it lacks the number of its trigger");
        }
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

    /** Makes sure that after a crash the next trigger has the input that ends at these positions. */
    void declare(Map<String, Long> positions) {
        if (next != NONE) {
            folder.declare(mark(next, positions));
        }
    }

    /** A job that has ended has no state worth keeping, so this stands in for its last checkpoint. */
    void declareEnd() {
        if (next != NONE) {
            folder.declare(Map.of(BATCH, next, ENDED, 1L));
        }
    }

    /** Takes the first checkpoint, or that after the next trigger. It gives false if the job has ended or failed. */
    boolean checkpoint(Map<String, Long> positions, Map<String, Long> watermark) {
        Map<String, Long> mark = mark(next + 1, positions);
        MarkSections.put(mark, WATERMARK, watermark);
        if (!checkpoints.take(mark)) {
            return false;
        }
        next++;
        return true;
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
