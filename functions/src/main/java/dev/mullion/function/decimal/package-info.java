/** Decimal types and exact arithmetic on unscaled values, shared by casts and operators. */
@NullMarked
package dev.mullion.function.decimal;

import org.jspecify.annotations.NullMarked;
