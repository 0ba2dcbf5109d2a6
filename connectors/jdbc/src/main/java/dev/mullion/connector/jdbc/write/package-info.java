/** Writes in transactions: Spark's save modes, and Flink's upserts. */
@NullMarked
package dev.mullion.connector.jdbc.write;

import org.jspecify.annotations.NullMarked;
