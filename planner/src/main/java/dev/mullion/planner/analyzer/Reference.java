package dev.mullion.planner.analyzer;

import dev.mullion.function.expression.Expression;

/**
 * What the start of a name stands for. The rest of the name are fields.
 *
 * @param parts how many parts of the name it takes up
 * @param shown how it appears in a generated column name
 */
record Reference(Expression value, int parts, String shown) {}
