/** Functions of a row's place: its number, its part, and random values derived from those and a seed. */
@NullMarked
package dev.mullion.function.place;

import org.jspecify.annotations.NullMarked;
