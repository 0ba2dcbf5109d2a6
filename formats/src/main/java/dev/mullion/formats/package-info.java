/** The files that every format reads from. */
@NullMarked
package dev.mullion.formats;

import org.jspecify.annotations.NullMarked;
