/** OVER on a stream, whose rows the watermark puts in the order of time. */
@NullMarked
package dev.mullion.engine.over;

import org.jspecify.annotations.NullMarked;
