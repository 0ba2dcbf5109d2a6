/** Functions that write bytes as text and read them back: hexadecimal, Base64, character sets and URLs. */
@NullMarked
package dev.mullion.function.general.encoding;

import org.jspecify.annotations.NullMarked;
