/** Statements, relations and expressions as they were written, before any name is resolved. */
@NullMarked
package dev.mullion.planner.syntax;

import org.jspecify.annotations.NullMarked;
