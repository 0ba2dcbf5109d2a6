/** Functions that make and read structs, arrays and maps. */
@NullMarked
package dev.mullion.function.general.nested;

import org.jspecify.annotations.NullMarked;
