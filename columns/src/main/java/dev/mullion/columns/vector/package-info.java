/** Columns of values over primitive arrays, and batches of them. */
@NullMarked
package dev.mullion.columns.vector;

import org.jspecify.annotations.NullMarked;
