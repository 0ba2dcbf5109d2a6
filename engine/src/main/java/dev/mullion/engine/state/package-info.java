/** Structures that the stateful operators of streams share. */
@NullMarked
package dev.mullion.engine.state;

import org.jspecify.annotations.NullMarked;
