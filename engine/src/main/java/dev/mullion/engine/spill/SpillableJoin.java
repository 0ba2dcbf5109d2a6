package dev.mullion.engine.spill;

import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;

/** A step that holds input 1, and gives what it makes of the rows of input 0 in their order. */
public interface SpillableJoin extends Spillable {
    @Override
    default int heldInput() {
        return 1;
    }

    /** As {@link #createSpilling}, with one more column of output: the position in input 0 that the row comes from. */
    Operator createNumbering(OperatorContext context);
}
