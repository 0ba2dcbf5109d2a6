/** Functions that write values as text in a pattern, and read numbers from such text. */
@NullMarked
package dev.mullion.function.general.format;

import org.jspecify.annotations.NullMarked;
