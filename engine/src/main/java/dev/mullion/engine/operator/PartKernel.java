package dev.mullion.engine.operator;

import dev.mullion.function.kernel.Kernel;

/** A kernel whose calls cost so much that, outside a stream, it is better run by a step that sees a whole part. */
public interface PartKernel extends Kernel {
    /** Whether it keeps state from batch to batch, and so needs its step even where only some rows reach the call. */
    boolean needsWholePart();

    /** The step that gives each row's first {@code passed} columns, and the result for the others. */
    OperatorFactory step(int passed);
}
