/** Processing time. */
@NullMarked
package dev.mullion.engine.clock;

import org.jspecify.annotations.NullMarked;
