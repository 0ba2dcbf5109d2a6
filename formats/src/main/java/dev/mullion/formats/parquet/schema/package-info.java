/** Maps a Parquet schema to Spark's types, and matches it against a table's. */
@NullMarked
package dev.mullion.formats.parquet.schema;

import org.jspecify.annotations.NullMarked;
