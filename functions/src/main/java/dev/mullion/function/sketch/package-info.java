/** Aggregates whose state is an object for each group: sketches, bitmaps and tallies. */
@NullMarked
package dev.mullion.function.sketch;

import org.jspecify.annotations.NullMarked;
