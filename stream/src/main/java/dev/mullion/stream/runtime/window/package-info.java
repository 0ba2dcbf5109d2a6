/** The one operator behind all DataStream windows, and the parts that it is put together from. */
@NullMarked
package dev.mullion.stream.runtime.window;

import org.jspecify.annotations.NullMarked;
