/** Functions that make several rows of one. */
@NullMarked
package dev.mullion.function.generator;

import org.jspecify.annotations.NullMarked;
