/** Operators and functions on numbers, strings, conditions and nested values. */
@NullMarked
package dev.mullion.function.general;

import org.jspecify.annotations.NullMarked;
