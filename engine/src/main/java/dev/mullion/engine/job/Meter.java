package dev.mullion.engine.job;

import dev.mullion.columns.memory.MemoryGauge;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.source.Piece;
import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What all the instances of one step have done so far. Any thread may count and read. */
public final class Meter {
    /** Stands for a size that has not been measured. */
    public static final long UNKNOWN = -1;

    private final LongAdder rows = new LongAdder();
    private final LongAdder lateRows = new LongAdder();
    private final LongAdder nanos = new LongAdder();
    private final LongAdder parts = new LongAdder();
    private final LongAdder finishedParts = new LongAdder();
    private final MemoryGauge memory;
    private volatile long watermark = Operator.NO_WATERMARK;
    private volatile long stateBytes = UNKNOWN;

    Meter(@Nullable MemoryGauge ofJob) {
        memory = new MemoryGauge(ofJob);
    }

    /** One that counts for no one. */
    public static Meter unread() {
        return new Meter(null);
    }

    /** The rows that the step has given. */
    public LongAdder rows() {
        return rows;
    }

    public LongAdder lateRows() {
        return lateRows;
    }

    /** The parts that a step of a batch job has to work through, once it knows them. */
    public LongAdder parts() {
        return parts;
    }

    public LongAdder finishedParts() {
        return finishedParts;
    }

    public MemoryGauge memory() {
        return memory;
    }

    /** The time in the step's own code, summed over threads. */
    public Duration busy() {
        return Duration.ofNanos(nanos.sum());
    }

    /** Counts the time since {@code start}, a reading of {@link System#nanoTime}. */
    public void busySince(long start) {
        nanos.add(System.nanoTime() - start);
    }

    /** Runs a part of the step's work, and counts its time. */
    public void time(Runnable work) {
        long start = System.nanoTime();
        work.run();
        busySince(start);
    }

    /** As {@link #time}, for work with a result. */
    public <T extends @Nullable Object> T timed(Supplier<T> work) {
        long start = System.nanoTime();
        T result = work.get();
        busySince(start);
        return result;
    }

    /** The piece, with the time of opening and reading it counted here. It cannot leave this process. */
    public Piece timing(Piece piece) {
        return batchSize -> {
            BatchReader reader = timed(() -> piece.open(batchSize));
            return new BatchReader() {
                @Override
                public @Nullable Batch next() {
                    long start = System.nanoTime();
                    Batch batch = reader.next();
                    busySince(start);
                    return batch;
                }

                @Override
                public void close() {
                    reader.close();
                }
            };
        };
    }

    /** The last watermark that the step has sent. */
    public long watermark() {
        return watermark;
    }

    public void setWatermark(long sent) {
        watermark = sent;
    }

    /** The size of the step's state when it was last written or measured, or {@link #UNKNOWN}. */
    public long stateBytes() {
        return stateBytes;
    }

    public void setStateBytes(long bytes) {
        stateBytes = bytes;
    }
}
