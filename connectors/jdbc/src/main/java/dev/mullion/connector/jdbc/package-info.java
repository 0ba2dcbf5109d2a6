/** Databases through JDBC, under Spark's options and under Flink's. */
@NullMarked
package dev.mullion.connector.jdbc;

import org.jspecify.annotations.NullMarked;
