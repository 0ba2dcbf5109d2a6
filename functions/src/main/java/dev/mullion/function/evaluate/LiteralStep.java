package dev.mullion.function.evaluate;

import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.expression.Literal;

/** A constant. It hands out the same vector for as long as the size stays, so that it is flattened only once. */
final class LiteralStep implements Step {
    private Vector vector;

    LiteralStep(Literal literal) {
        vector = Values.constant(literal.type(), literal.value(), 1);
    }

    @Override
    public Vector compute(Selection rows) {
        vector = vector.slice(0, rows.size());
        return vector;
    }
}
