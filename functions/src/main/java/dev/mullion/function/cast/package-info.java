/** Conversions between types, and the rules for when they are implied. */
@NullMarked
package dev.mullion.function.cast;

import org.jspecify.annotations.NullMarked;
