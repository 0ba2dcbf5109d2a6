package dev.mullion.stream.runtime;

import dev.mullion.engine.operator.Operator;
import java.io.Serializable;

/** Makes the instances of one step of a program. */
public interface StepFactory extends Serializable {
    Operator create(StepContext context);
}
