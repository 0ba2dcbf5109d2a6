package dev.mullion.stream.runtime.source;

import dev.mullion.stream.function.SourceFunction;
import dev.mullion.stream.source.DataGeneratorSource;
import java.util.concurrent.locks.LockSupport;

/** A generator that keeps to its rate. After a delay it catches up by at most a second's elements. */
public record PacedGenerator<T>(DataGeneratorSource<T> source, long first) implements SourceFunction<T> {
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    @Override
    public void run(SourceContext<T> context) throws Exception {
        double nanosEach = NANOS_PER_SECOND / source.rate().elementsPerSecond();
        long start = System.nanoTime();
        for (long number = first; number < source.count(); number++) {
            long due = start + (long) ((number - first) * nanosEach);
            long early = due - System.nanoTime();
            start += Math.max(0, -early - NANOS_PER_SECOND);
            for (; early > 0; early = due - System.nanoTime()) {
                LockSupport.parkNanos(early);
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
            }
            context.collect(source.function().map(number));
        }
    }

    /** The interrupt ends it. */
    @Override
    public void cancel() {}
}
