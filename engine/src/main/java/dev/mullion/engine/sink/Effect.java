package dev.mullion.engine.sink;

import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;

/** A step of a bounded write that gets all the rows and changes something outside the job, so it must not run twice. */
public record Effect(OperatorFactory of) implements OperatorFactory {
    @Override
    public Operator create(OperatorContext context) {
        return of.create(context);
    }
}
