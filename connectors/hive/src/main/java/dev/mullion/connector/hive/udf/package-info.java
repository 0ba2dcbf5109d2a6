/** Runs the scalar functions that were written for Hive. */
@NullMarked
package dev.mullion.connector.hive.udf;

import org.jspecify.annotations.NullMarked;
