/** Numbers and booleans read from UTF-8 text, for file readers and for casts alike. */
@NullMarked
package dev.mullion.formats.text;

import org.jspecify.annotations.NullMarked;
