/** The text of a file, whatever its compression and encoding, for the formats that are made of lines. */
@NullMarked
package dev.mullion.formats.lines;

import org.jspecify.annotations.NullMarked;
