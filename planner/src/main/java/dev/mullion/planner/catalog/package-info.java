/** What the planner asks of a session's tables and of connectors. */
@NullMarked
package dev.mullion.planner.catalog;

import org.jspecify.annotations.NullMarked;
