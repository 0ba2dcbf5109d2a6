/** Guesses how many rows a plan gives, from what its tables know of themselves. */
@NullMarked
package dev.mullion.planner.estimate;

import org.jspecify.annotations.NullMarked;
