/** The parts of a window, built in or your own: assigners, triggers, evictors and window functions. */
@NullMarked
package dev.mullion.stream.window;

import org.jspecify.annotations.NullMarked;
