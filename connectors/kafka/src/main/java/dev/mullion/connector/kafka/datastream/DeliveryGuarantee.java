package dev.mullion.connector.kafka.datastream;

/** How often a {@link KafkaSink} writes an element if its job is started again. */
public enum DeliveryGuarantee {
    /** Once, in a job with checkpoints. */
    EXACTLY_ONCE,
    AT_LEAST_ONCE,
    /** The same as {@link #AT_LEAST_ONCE}. */
    NONE
}
