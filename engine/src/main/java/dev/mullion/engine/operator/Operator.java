package dev.mullion.engine.operator;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.clock.Clock;
import org.jspecify.annotations.Nullable;

/**
 * One instance of a step of a job. A runner calls it from one thread at a time, and after each call that brings it
 * something, calls {@link #poll} until that gives null. It knows nothing of threads, and shares nothing with other
 * instances except through {@link OperatorContext#shared}.
 *
 * <p>In a stream, a batch carries the {@link dev.mullion.columns.vector.Steps} of the watermark among its rows, and the
 * operator behaves as if it met each in place. With several inputs they are steps of the least watermark of all. The
 * batch's last step then comes again through {@link #watermark}, so an operator may put off firing until that call.
 */
public interface Operator extends AutoCloseable {
    /** The answer of {@link #wantedInput} when more rows would change nothing. */
    int NONE = -1;

    /** The watermark that promises nothing. */
    long NO_WATERMARK = Long.MIN_VALUE;

    /** The watermark that comes before the end of a stream. */
    long FINAL_WATERMARK = Long.MAX_VALUE;

    /**
     * The input to push next. Once it has ended, and no other is named, the operator is done. A stream's inputs are
     * pushed as they come, after any broadcast input has ended, and only {@link #NONE} has an effect.
     */
    default int wantedInput() {
        return 0;
    }

    /** Takes at least one row. */
    void push(int input, Batch batch);

    /**
     * Learns that event time has reached {@code watermark}, and returns the watermark to send on after the rows that are
     * now due. All instances of a step return the same. An operator that holds rows until the end of its input holds the
     * watermark back too.
     */
    default long watermark(long watermark) {
        return NO_WATERMARK;
    }

    /** The clock's time at which {@link #onTime} is next wanted. The runner asks after each call. */
    default long nextTimer() {
        return Clock.NEVER;
    }

    /** Learns that the clock has reached {@code now}, which is at or after {@link #nextTimer}. */
    default void onTime(long now) {}

    /** Learns that an input has no more rows. After a restore it is told again. */
    default void endOfInput(int input) {}

    /**
     * The next output, at most a batch of rows, or null if none is due. It has at least one row or, in a stream, one
     * step. An operator that passes rows on in their order passes their steps on with them.
     */
    @Nullable
    Batch poll();

    /** Writes all that a new instance needs to go on from here, and changes nothing. No output is due at this time. */
    void snapshot(StateWriter state);

    /**
     * Takes back rows that an instance wrote, before any push and in their order within each key group. In a stream, the
     * last watermark then comes again. Rows that it could not go on from are refused here, as {@link StateForm} says.
     */
    default void restore(Batch state) {
        throw new IllegalStateException("state for an operator that writes none");
    }

    /**
     * Learns that a stream has stopped without a failure: it ended or was cancelled. Only its last checkpoint and
     * {@link #close} follow.
     */
    default void stop() {}

    /** Frees what the instance holds, whether the job ended, failed or was cancelled. */
    @Override
    default void close() {}
}
