/** The state and timers that a program's functions keep for each key. */
@NullMarked
package dev.mullion.stream.runtime.state;

import org.jspecify.annotations.NullMarked;
