/** The format {@code kafka} of DataFrames, with Spark's options and columns. */
@NullMarked
package dev.mullion.connector.kafka.spark;

import org.jspecify.annotations.NullMarked;
