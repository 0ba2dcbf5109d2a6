/** Arithmetic, rounding and mathematical functions. */
@NullMarked
package dev.mullion.function.general.number;

import org.jspecify.annotations.NullMarked;
