/** Errors that users can act on, named by Spark's conditions. */
@NullMarked
package dev.mullion.columns.error;

import org.jspecify.annotations.NullMarked;
