package dev.mullion.engine.stream;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.operator.Splits;
import dev.mullion.engine.source.SourcePosition;
import dev.mullion.engine.source.StatefulSource;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a job knows of one of its sources. Only the thread in the graph moves its position. */
public final class SourceStatus {
    volatile SourcePosition position = SourcePosition.START;
    Splits splits = Splits.ONE;
    volatile Consumer<Map<String, Long>> onCheckpoint = mark -> {};

    /** Whether the source has asked where to go on. */
    volatile boolean resumes;

    boolean hasEmitted;
    volatile @Nullable StatefulSource stateful;

    /** Whether a stateful source has emitted rows since it gave its state. */
    boolean isAheadOfState;

    private final Clock clock;
    private int holds;
    private long since;
    private long earlier;

    public SourceStatus(Clock clock) {
        this.clock = clock;
    }

    public SourcePosition position() {
        return position;
    }

    /** Says where a source that has not started is to go on. */
    public void seek(SourcePosition start) {
        position = start;
    }

    public @Nullable StatefulSource stateful() {
        return stateful;
    }

    /** Takes what a stateful source gave after all its rows so far. */
    public void keep(List<Batch> state) {
        position = position.withState(state);
        isAheadOfState = false;
    }

    public boolean isAheadOfState() {
        return isAheadOfState;
    }

    /** Whether it has given rows without asking where to go on. */
    public boolean cannotGoBack() {
        return hasEmitted && !resumes;
    }

    /** The job starts to keep the source from reading on. */
    public synchronized void hold() {
        if (holds++ == 0) {
            since = clock.millis();
        }
    }

    public synchronized void release() {
        if (holds == 1) {
            earlier = heldMillis();
        }
        holds--;
    }

    synchronized long heldMillis() {
        return earlier + (holds == 0 ? 0 : Math.max(0, clock.millis() - since));
    }
}
