package dev.mullion.engine.operator;

/** An operator that holds rows back only to send fewer. It has no state, since it lets go of them for a checkpoint. */
public interface Reducer extends Operator {
    /** Makes all that it holds due. */
    void release();
}
