/** The contract of an operator, and the operators that work row by row. */
@NullMarked
package dev.mullion.engine.operator;

import org.jspecify.annotations.NullMarked;
