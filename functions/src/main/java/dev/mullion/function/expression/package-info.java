/** Typed expressions over columns that have ids. */
@NullMarked
package dev.mullion.function.expression;

import org.jspecify.annotations.NullMarked;
