/** Keys and values to columns and back, a batch of messages at a time. */
@NullMarked
package dev.mullion.connector.kafka.format;

import org.jspecify.annotations.NullMarked;
