package dev.mullion.function.evaluate;

import dev.mullion.columns.vector.Vector;

/** A compiled expression. Equal expressions of one evaluator share a step, which is computed once for each batch. */
interface Step {
    /** The value for each of the rows, of which there is at least one. Called through {@link Selection#valueOf}. */
    Vector compute(Selection rows);
}
