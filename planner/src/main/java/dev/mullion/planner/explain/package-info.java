/** Shows plans as text. */
@NullMarked
package dev.mullion.planner.explain;

import org.jspecify.annotations.NullMarked;
