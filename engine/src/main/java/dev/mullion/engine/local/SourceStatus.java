package dev.mullion.engine.local;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.operator.Splits;
import dev.mullion.engine.source.SourcePosition;
import dev.mullion.engine.source.StatefulSource;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a job knows of one of its sources. Any thread may use the time held, and the rest needs the job's lock. */
final class SourceStatus {
    SourcePosition position = SourcePosition.START;
    Splits splits = Splits.ONE;
    Consumer<Map<String, Long>> onCheckpoint = mark -> {};

    /** Whether the source has asked where to go on. */
    boolean resumes;

    boolean hasEmitted;

    /** Any thread may use it. */
    volatile @Nullable StatefulSource stateful;

    /** What a stateful source gave last, and whether it has emitted rows since. */
    List<Batch> state = List.of();

    boolean isAheadOfState;

    private final Clock clock;
    private int holds;
    private long since;
    private long earlier;

    SourceStatus(Clock clock) {
        this.clock = clock;
    }

    /** The job starts to keep the source from reading on. */
    synchronized void hold() {
        if (holds++ == 0) {
            since = clock.millis();
        }
    }

    synchronized void release() {
        if (holds == 1) {
            earlier = heldMillis();
        }
        holds--;
    }

    synchronized long heldMillis() {
        return earlier + (holds == 0 ? 0 : Math.max(0, clock.millis() - since));
    }
}
