/** VARIANT values, in the binary encoding that Spark and Parquet share. */
@NullMarked
package dev.mullion.formats.variant;

import org.jspecify.annotations.NullMarked;
