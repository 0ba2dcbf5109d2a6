/** Aggregate functions and their accumulators. */
@NullMarked
package dev.mullion.function.aggregate;

import org.jspecify.annotations.NullMarked;
