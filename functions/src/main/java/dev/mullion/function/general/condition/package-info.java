/** Comparisons, logic, and the functions that choose among values. */
@NullMarked
package dev.mullion.function.general.condition;

import org.jspecify.annotations.NullMarked;
