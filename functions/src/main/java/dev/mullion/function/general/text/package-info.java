/** Functions on strings and binary values. */
@NullMarked
package dev.mullion.function.general.text;

import org.jspecify.annotations.NullMarked;
