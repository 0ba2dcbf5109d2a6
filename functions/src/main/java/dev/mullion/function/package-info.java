/** The one table of all functions. */
@NullMarked
package dev.mullion.function;

import org.jspecify.annotations.NullMarked;
