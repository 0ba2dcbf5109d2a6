package dev.mullion.flink.batch;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.batch.Part;
import dev.mullion.flink.resident.RowsFound;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.apache.flink.runtime.taskexecutor.GlobalAggregateManager;

/**
 * Stops the parts below a LIMIT once they and the parts before them have given enough. The subtasks learn of each other's
 * rows through the JobManager. A part that runs again gives the same rows, so what a lost attempt has said stays true.
 */
final class SharedLimit {
    private static final long NANOS_BETWEEN_REPORTS = 100_000_000;

    /** Ends a part that has gone long without a row. */
    private static final class Enough extends CancellationException {
        private static final long serialVersionUID = 1;
    }

    private final GlobalAggregateManager jobManager;
    private final String name;
    private final long limit;
    private TreeMap<Long, Long> found = new TreeMap<>();
    private long reported = System.nanoTime();
    private long rows;

    SharedLimit(GlobalAggregateManager jobManager, int stage, long limit) {
        this.jobManager = jobManager;
        this.limit = limit;
        name = "limit-" + stage;
    }

    /** Runs the part for as far as its rows are wanted, and returns whether those of later parts may be. */
    boolean run(Part part, int number, Consumer<Batch> sink) {
        rows = 0;
        try {
            Part.Sink counting = new Part.Sink() {
                @Override
                public boolean accept(Batch batch) {
                    sink.accept(batch);
                    rows += batch.size();
                    return isShort(number);
                }

                @Override
                public void checkWanted() {
                    Part.Sink.super.checkWanted();
                    if (System.nanoTime() - reported > NANOS_BETWEEN_REPORTS) {
                        report(number, rows);
                        if (!isShort(number)) {
                            throw new Enough();
                        }
                    }
                }
            };
            if (isShort(number)) {
                part.run(counting);
            }
        } catch (Enough enough) {
            return false;
        }
        if (rows > 0) {
            report(number, rows);
        }
        return isShort(number);
    }

    /** The part has failed, so no later row is wanted. */
    void endAt(int number) {
        report(number, limit);
    }

    private boolean isShort(int number) {
        long missing = limit - rows;
        for (long earlier : found.headMap((long) number).values()) {
            missing -= Math.clamp(missing, 0, earlier);
        }
        return missing > 0;
    }

    private void report(int number, long given) {
        try {
            found = jobManager.updateGlobalAggregate(name, new long[] {number, given}, new RowsFound(limit));
            reported = System.nanoTime();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
