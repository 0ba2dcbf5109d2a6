/** The one producer, with and without transactions. */
@NullMarked
package dev.mullion.connector.kafka.write;

import org.jspecify.annotations.NullMarked;
