/** Tuples, for elements and keys that need no class of their own. */
@NullMarked
package dev.mullion.stream.tuple;

import org.jspecify.annotations.NullMarked;
