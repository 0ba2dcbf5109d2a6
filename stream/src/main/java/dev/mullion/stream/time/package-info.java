/** Lengths of time, the two kinds of time, and a clock for tests. */
@NullMarked
package dev.mullion.stream.time;

import org.jspecify.annotations.NullMarked;
