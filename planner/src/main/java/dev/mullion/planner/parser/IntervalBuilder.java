package dev.mullion.planner.parser;

import dev.mullion.columns.error.Position;
import dev.mullion.planner.parser.SqlGrammar.IntervalContext;
import dev.mullion.planner.syntax.Expr;

/** Gives interval literals their values and types. */
final class IntervalBuilder {
    private IntervalBuilder() {}

    static Expr.Literal interval(IntervalContext tree, TypeBuilder types, Position position) {
        throw UnsupportedSyntax.error("An interval literal", position);
    }
}
