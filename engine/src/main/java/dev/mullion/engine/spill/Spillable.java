package dev.mullion.engine.spill;

import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;

/**
 * A step whose operator holds all of one input in memory, and gives nothing before that input has ended. When it does
 * not fit, a runner takes the step's other operator, which gives the same rows in the same order.
 */
public interface Spillable extends OperatorFactory {
    default int heldInput() {
        return 0;
    }

    Operator createSpilling(OperatorContext context);

    /** A step of one input. */
    static Spillable of(OperatorFactory inMemory, OperatorFactory spilling) {
        return new Either(inMemory, spilling);
    }

    /** The two operators of a step. */
    record Either(OperatorFactory inMemory, OperatorFactory spilling) implements Spillable {
        @Override
        public Operator create(OperatorContext context) {
            return inMemory.create(context);
        }

        @Override
        public Operator createSpilling(OperatorContext context) {
            return spilling.create(context);
        }
    }
}
