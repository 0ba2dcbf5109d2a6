/** Rewrites a plan into one that gives the same rows sooner. */
@NullMarked
package dev.mullion.planner.optimizer;

import org.jspecify.annotations.NullMarked;
