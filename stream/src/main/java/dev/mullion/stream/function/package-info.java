/** The functions that a program gives to a stream, and what they are handed. */
@NullMarked
package dev.mullion.stream.function;

import org.jspecify.annotations.NullMarked;
