package dev.mullion.engine.source;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.operator.Lane;
import dev.mullion.engine.operator.Splits;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/**
 * Where a stream's source puts its rows. A call returns when the job has taken the rows, so a slow job slows its
 * sources. Once the job has stopped, calls throw {@link CancellationException}.
 */
public interface SourceOutput {
    /** The most rows to put in one batch. Send fewer when no more are at hand, to keep latency low. */
    int batchSize();

    Clock clock();

    /** Takes rows, steps of the watermark, or both. Any thread may call it. */
    void emit(Batch batch);

    /**
     * Takes rows of the split {@code splits.current()}, or none, together with the source's position after them. No
     * checkpoint comes between the two. The arguments must not change afterwards.
     */
    default void emit(Batch batch, Splits splits, Map<String, Long> mark) {
        emit(batch);
    }

    /** Notes the source's position, from which {@link SourcePosition#rows} are then counted. */
    default void mark(Map<String, Long> mark) {
        emit(new Batch(0), Splits.ONE, mark);
    }

    /**
     * Where the source stood at the checkpoint that the job has resumed from, or else {@link SourcePosition#START}. A
     * source that can go on from there asks before its first row.
     */
    default SourcePosition resume() {
        return SourcePosition.START;
    }

    /** Which of its splits a {@link DivisibleSource} is to read. */
    default Lane lane() {
        return Lane.ONLY;
    }

    /** Has the source halted for each checkpoint. It is called before the first row. */
    default void haltForCheckpoints(StatefulSource source) {}

    default boolean isCheckpointed() {
        return false;
    }

    /** Gives the source's mark to {@code action} after each checkpoint, while the job waits. The last may follow its end. */
    default void onCheckpoint(Consumer<Map<String, Long>> action) {}

    /** Asks for a checkpoint soon, if the job takes any. */
    default void requestCheckpoint() {}

    /** Reads the pieces on all threads, and emits their rows in order. */
    default void read(List<Piece> pieces) {
        read(pieces, 0);
    }

    /** As {@link #read(List)}, without the first rows, which an earlier run has emitted. */
    void read(List<Piece> pieces, long skipped);

    /** Stops holding other streams' watermarks back, until the next batch. */
    void markIdle();

    /** Has {@code action} run when the job stops, to end a wait that an interrupt does not end. */
    void onStop(Runnable action);
}
