/** The operators that bring time into a stream. */
@NullMarked
package dev.mullion.engine.watermark;

import org.jspecify.annotations.NullMarked;
