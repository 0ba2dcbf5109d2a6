/** Turns SQL text into syntax records. */
@NullMarked
package dev.mullion.planner.parser;

import org.jspecify.annotations.NullMarked;
