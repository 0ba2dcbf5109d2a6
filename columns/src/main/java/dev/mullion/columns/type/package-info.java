/** SQL types, and the layout in which each is stored. */
@NullMarked
package dev.mullion.columns.type;

import org.jspecify.annotations.NullMarked;
