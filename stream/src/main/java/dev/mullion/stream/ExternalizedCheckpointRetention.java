package dev.mullion.stream;

/** Flink's choices for the checkpoint of a cancelled job. Mullion always keeps it. */
public enum ExternalizedCheckpointRetention {
    DELETE_ON_CANCELLATION,
    RETAIN_ON_CANCELLATION,
    NO_EXTERNALIZED_CHECKPOINTS
}
