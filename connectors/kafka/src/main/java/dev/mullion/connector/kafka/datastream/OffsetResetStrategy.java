package dev.mullion.connector.kafka.datastream;

/** Where to start in a partition for which there is no offset. It stands in for Kafka's deprecated enum of this name. */
public enum OffsetResetStrategy {
    EARLIEST,
    LATEST,
    /** Nowhere: the job fails. */
    NONE
}
