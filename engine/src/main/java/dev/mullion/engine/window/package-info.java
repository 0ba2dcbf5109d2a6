/** Time windows and OVER. */
@NullMarked
package dev.mullion.engine.window;

import org.jspecify.annotations.NullMarked;
