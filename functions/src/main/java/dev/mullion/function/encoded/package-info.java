/** Functions on strings that hold JSON or CSV. */
@NullMarked
package dev.mullion.function.encoded;

import org.jspecify.annotations.NullMarked;
