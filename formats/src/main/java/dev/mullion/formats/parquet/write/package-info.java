/** Writes Parquet files, a vector at a time. */
@NullMarked
package dev.mullion.formats.parquet.write;

import org.jspecify.annotations.NullMarked;
