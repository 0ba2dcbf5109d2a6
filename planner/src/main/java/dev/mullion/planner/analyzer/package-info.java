/** Turns syntax into plans, by Spark's rules for names, types and grouping. */
@NullMarked
package dev.mullion.planner.analyzer;

import org.jspecify.annotations.NullMarked;
