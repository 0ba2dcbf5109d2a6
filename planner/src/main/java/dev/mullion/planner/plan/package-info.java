/** Resolved query plans. */
@NullMarked
package dev.mullion.planner.plan;

import org.jspecify.annotations.NullMarked;
