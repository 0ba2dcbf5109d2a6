/** The lasting byte form of a program's objects, in which checkpoints hold them. */
@NullMarked
package dev.mullion.stream.runtime.stored;

import org.jspecify.annotations.NullMarked;
