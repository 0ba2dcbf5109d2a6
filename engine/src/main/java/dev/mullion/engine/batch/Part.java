package dev.mullion.engine.batch;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The work that produces one part of a node's rows. It runs once, on one thread. */
public interface Part {
    /** On a cluster, keeps the place of a part that another task runs. So do the parts that are made of it. */
    Part ELSEWHERE = sink -> {};

    /** Takes batches in order. */
    interface Sink {
        /** Returns whether more rows are wanted. */
        boolean accept(Batch batch);

        /**
         * Throws a {@link CancellationException} if the part should give up. A part may go a long way without a row for
         * the sink, so it asks between batches. Any thread may call this.
         */
        default void checkWanted() {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("the job's thread was interrupted");
            }
        }

        /** A sink that gives its batches to {@code earlier}, and is wanted for as long as this one is. */
        default Sink behind(Predicate<Batch> earlier) {
            Sink last = this;
            return new Sink() {
                @Override
                public boolean accept(Batch batch) {
                    return earlier.test(batch);
                }

                @Override
                public void checkWanted() {
                    last.checkWanted();
                }
            };
        }
    }

    void run(Sink sink);

    /** Gives the rows of each reader in turn. */
    static Part reading(Stream<BatchReader> readers) {
        return sink -> {
            for (BatchReader reader : readers.toList()) {
                for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                    if (!sink.accept(batch)) {
                        return;
                    }
                }
            }
        };
    }

    /** The same parts, of which the last to end frees what they share. If some never run, the job's end frees it. */
    static List<Part> sharing(List<Part> parts, Runnable free) {
        AtomicInteger unfinished = new AtomicInteger(
                (int) parts.stream().filter(part -> part != ELSEWHERE).count());
        return parts.stream()
                .<Part>map(part -> part == ELSEWHERE
                        ? part
                        : sink -> {
                            part.run(sink);
                            if (unfinished.decrementAndGet() == 0) {
                                free.run();
                            }
                        })
                .toList();
    }
}
