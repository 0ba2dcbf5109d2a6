package dev.mullion.stream.runtime;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Steps;
import java.util.Arrays;

/** Gathers elements and steps of the watermark into one batch after another. */
public final class BatchBuilder {
    private static final int MIN_CAPACITY = 8;
    private static final Object[] NO_VALUES = {};
    private static final long[] NO_LONGS = {};

    private Object[] values = NO_VALUES;
    private long[] timestamps = NO_LONGS;
    private int size;
    private Steps.Builder steps = new Steps.Builder();
    /** A batch is likely to be as large as the last, so that it seldom grows and a small one stays cheap. */
    private int lastSize;

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0 && steps.count() == 0;
    }

    public void add(Object element, long timestamp) {
        if (size == values.length) {
            values = Arrays.copyOf(values, Math.max(Math.max(MIN_CAPACITY, lastSize), 2 * size));
            timestamps = Arrays.copyOf(timestamps, values.length);
        }
        values[size] = element;
        timestamps[size++] = timestamp;
    }

    /** Adds a rise of the watermark after the elements so far. */
    public void step(long watermark) {
        steps.add(size, watermark);
    }

    /** Gives what has gathered, and starts anew. */
    public Batch build() {
        Batch batch = Elements.batch(size, values, timestamps).withSteps(steps.build());
        lastSize = size;
        steps = new Steps.Builder(steps.count());
        values = NO_VALUES;
        timestamps = NO_LONGS;
        size = 0;
        return batch;
    }
}
