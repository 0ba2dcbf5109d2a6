package dev.mullion.engine.source;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.clock.Clock;
import java.util.List;
import java.util.concurrent.CancellationException;

/**
 * Where a stream's source puts its rows. A call returns when the job has dealt with the rows, so a slow job slows its
 * sources. Once the job has stopped, calls throw {@link CancellationException}.
 */
public interface SourceOutput {
    /** The most rows to put in one batch. Send fewer when no more are at hand, to keep latency low. */
    int batchSize();

    Clock clock();

    /** Takes rows, steps of the watermark, or both. Any thread may call it. */
    void emit(Batch batch);

    /** Reads the pieces on all threads, and emits their rows in order. */
    void read(List<Piece> pieces);

    /** Stops holding other streams' watermarks back, until the next batch. */
    void markIdle();

    /** Has {@code action} run when the job stops, to end a wait that an interrupt does not end. */
    void onStop(Runnable action);
}
