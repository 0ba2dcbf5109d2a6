package dev.mullion.stream.runtime.source;

import dev.mullion.engine.source.SourceOutput;
import dev.mullion.engine.source.StreamSource;
import dev.mullion.stream.runtime.BatchBuilder;
import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.runtime.StepContext;
import dev.mullion.stream.runtime.object.Copier;
import java.io.Serializable;

/** Elements that are made on demand, for the numbers from {@code first} to {@code last}. It needs no second thread. */
public record NumberedSource(String name, long first, long last, Maker maker) implements StreamSource {
    /** Batches grow while they fill faster than this and shrink otherwise, so a slow function's elements do not wait. */
    private static final long FILL_NANOS = 1_000_000;

    private static final int GROWTH = 8;

    /** Makes the element that has a number. */
    public interface Maker extends Serializable {
        Object make(long number) throws Exception;
    }

    @Override
    public void run(SourceOutput output) {
        long given = output.resume().rows();
        Gathered gathered = new Gathered(output);
        Runnable leaveClock = output.clock().beforeEachMove(gathered::settle);
        try {
            Copier copier = new Copier();
            int size = 1;
            long next = first + given;
            for (boolean more = first <= last && Long.compareUnsigned(given, last - first) <= 0; more; ) {
                long start = System.nanoTime();
                for (int left = size; left > 0 && more; left--) {
                    gathered.rows.add(copier.copy(maker.make(next)), Elements.NO_TIMESTAMP);
                    more = next++ != last;
                }
                boolean wasQuick = System.nanoTime() - start < FILL_NANOS;
                size = wasQuick ? Math.min(output.batchSize(), GROWTH * size) : Math.max(1, size / 2);
                gathered.flush();
            }
        } catch (Exception e) {
            gathered.flush();
            throw StepContext.failure(name, e);
        } finally {
            leaveClock.run();
        }
    }

    /** The elements that have not gone on yet. */
    private static final class Gathered {
        final BatchBuilder rows = new BatchBuilder();
        private final SourceOutput output;
        private final Thread owner = Thread.currentThread();
        private boolean isInJob;

        Gathered(SourceOutput output) {
            this.output = output;
        }

        /** Only a move of the clock by the source's own function has a place among its elements. */
        void settle() {
            if (Thread.currentThread() == owner) {
                if (isInJob) {
                    throw Handover.movedByOperator();
                }
                flush();
            }
        }

        void flush() {
            if (!rows.isEmpty()) {
                isInJob = true;
                output.emit(rows.build());
                isInJob = false;
            }
        }
    }
}
