package dev.mullion.engine.operator;

import java.io.Serializable;

/** Makes the instances of one step, in whichever process runs them. */
public interface OperatorFactory extends Serializable {
    Operator create(OperatorContext context);
}
