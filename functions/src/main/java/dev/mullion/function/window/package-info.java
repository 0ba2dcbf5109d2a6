/** Functions that exist only with OVER, and aggregates over frames. */
@NullMarked
package dev.mullion.function.window;

import org.jspecify.annotations.NullMarked;
