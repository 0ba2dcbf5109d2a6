/** Turns the pages of columns into vectors of the table's types, with their nulls and nesting. */
@NullMarked
package dev.mullion.formats.parquet.column;

import org.jspecify.annotations.NullMarked;
