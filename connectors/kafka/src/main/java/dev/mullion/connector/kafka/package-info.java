/** The Kafka connector's entry point. */
@NullMarked
package dev.mullion.connector.kafka;

import org.jspecify.annotations.NullMarked;
