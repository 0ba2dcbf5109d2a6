package dev.mullion.engine.operator;

import dev.mullion.columns.vector.Batch;
import org.jspecify.annotations.Nullable;

/**
 * One instance of a step of a job. A runner calls it from one thread at a time, and after each call that brings it
 * something, calls {@link #poll} until that gives null. It knows nothing of threads, and shares nothing with other
 * instances except through {@link OperatorContext#shared}.
 */
public interface Operator {
    /** The answer of {@link #wantedInput} when more rows would change nothing. */
    int NONE = -1;

    /** The watermark that promises nothing. */
    long NO_WATERMARK = Long.MIN_VALUE;

    /** The input to push next. Once it has ended, and no other is named, the operator is done. */
    default int wantedInput() {
        return 0;
    }

    /** Takes at least one row. */
    void push(int input, Batch batch);

    /**
     * Learns that an input's event time has reached {@code watermark}, and returns the watermark to send on after the
     * rows that are now due. An operator that holds rows until the end of its input holds the watermark back too.
     */
    default long watermark(int input, long watermark) {
        return NO_WATERMARK;
    }

    /** Learns that an input has no more rows. After a restore it is told again. */
    default void endOfInput(int input) {}

    /** The next rows of output, at least one and at most a batch, or null if none is due. */
    @Nullable
    Batch poll();

    /** Writes all that a new instance needs to go on from here, and changes nothing. No output is due at this time. */
    void snapshot(StateWriter state);

    /** Takes back rows that an instance wrote, before any push and in their order within each key group. */
    void restore(Batch state);
}
