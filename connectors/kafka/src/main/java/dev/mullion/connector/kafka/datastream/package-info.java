/** Kafka's source and sink for the DataStream API, with Flink's names. */
@NullMarked
package dev.mullion.connector.kafka.datastream;

import org.jspecify.annotations.NullMarked;
