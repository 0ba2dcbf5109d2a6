/** Rows as keys: hashing, grouping and sorting, a column at a time. */
@NullMarked
package dev.mullion.columns.key;

import org.jspecify.annotations.NullMarked;
