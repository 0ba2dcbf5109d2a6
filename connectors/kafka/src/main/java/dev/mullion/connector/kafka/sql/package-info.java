/** Tables that are declared with Flink's options. */
@NullMarked
package dev.mullion.connector.kafka.sql;

import org.jspecify.annotations.NullMarked;
