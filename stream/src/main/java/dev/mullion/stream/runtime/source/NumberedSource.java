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
        BatchBuilder batch = new BatchBuilder();
        Thread own = Thread.currentThread();
        Runnable leaveClock = output.clock().beforeEachMove(() -> {
            if (Thread.currentThread() == own) {
                flush(batch, output);
            }
        });
        try {
            Copier copier = new Copier();
            int size = 1;
            long next = first;
            for (boolean more = first <= last; more; ) {
                long start = System.nanoTime();
                for (int left = size; left > 0 && more; left--) {
                    batch.add(copier.copy(maker.make(next)), Elements.NO_TIMESTAMP);
                    more = next++ != last;
                }
                size = System.nanoTime() - start < FILL_NANOS
                        ? Math.min(output.batchSize(), GROWTH * size)
                        : Math.max(1, size / 2);
                flush(batch, output);
            }
        } catch (Exception e) {
            flush(batch, output);
            throw StepContext.failure(name, e);
        } finally {
            leaveClock.run();
        }
    }

    private static void flush(BatchBuilder batch, SourceOutput output) {
        if (!batch.isEmpty()) {
            output.emit(batch.build());
        }
    }
}
