package dev.mullion.flink.stream;

import java.util.List;
import java.util.Map;
import org.apache.flink.runtime.operators.coordination.OperatorEvent;

/** What a stage's lanes and their {@link StageCoordinator} tell each other. */
sealed interface Message extends OperatorEvent {
    /** From each lane: it is ready. That of a source has the marks of these lanes of the checkpoint. */
    record Ready(List<Map<String, Long>> marks) implements Message {}

    /** To all the lanes of a source, with the marks that they have. */
    record Start(List<Map<String, Long>> marks) implements Message {}

    /** From the last stage when all rows have come through, and then to the lanes of the sources. */
    record Over() implements Message {}

    record CheckpointWanted() implements Message {}
}
