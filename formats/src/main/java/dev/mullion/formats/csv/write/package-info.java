/** Writes CSV, in Spark's, Flink's or RFC 4180's manner. */
@NullMarked
package dev.mullion.formats.csv.write;

import org.jspecify.annotations.NullMarked;
