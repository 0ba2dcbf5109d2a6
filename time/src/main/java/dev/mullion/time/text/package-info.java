/** Dates and timestamps in the text that casts and literals read and write. */
@NullMarked
package dev.mullion.time.text;

import org.jspecify.annotations.NullMarked;
