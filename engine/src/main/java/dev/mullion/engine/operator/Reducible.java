package dev.mullion.engine.operator;

/** A keyed step of a stream that can do a part of its work before the exchange, which pays where that is a network. */
public interface Reducible extends OperatorFactory {
    /** Makes {@link Reducer}s, which take the step's input. */
    OperatorFactory reducer();

    /** The positions of the keys in what they give. */
    int[] reducedKeys();

    /** The step for that input, with the same state and output. */
    OperatorFactory merger();
}
