package dev.mullion.stream;

/** Flink's guarantees. Mullion gives the stronger one for both, as it costs no more. */
public enum CheckpointingMode {
    EXACTLY_ONCE,
    AT_LEAST_ONCE
}
