/** Reads Parquet files into batches. */
@NullMarked
package dev.mullion.formats.parquet;

import org.jspecify.annotations.NullMarked;
