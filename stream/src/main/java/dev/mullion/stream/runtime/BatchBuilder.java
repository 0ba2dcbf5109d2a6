package dev.mullion.stream.runtime;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Steps;
import java.util.Arrays;

/** Gathers elements and steps of the watermark into one batch after another. */
public final class BatchBuilder {
    private static final int MIN_CAPACITY = 8;
    private static final Object[] NO_VALUES = {};
    private static final long[] NO_LONGS = {};
    private static final int[] NO_POSITIONS = {};

    private Object[] values = NO_VALUES;
    private long[] timestamps = NO_LONGS;
    private int size;
    private int[] positions = NO_POSITIONS;
    private long[] watermarks = NO_LONGS;
    private int steps;
    /** A batch is likely to be as large as the last, so that it seldom grows and a small one stays cheap. */
    private int lastSize;

    private int lastSteps;

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0 && steps == 0;
    }

    public void add(Object element, long timestamp) {
        if (size == values.length) {
            values = Arrays.copyOf(values, capacity(size, lastSize));
            timestamps = Arrays.copyOf(timestamps, values.length);
        }
        values[size] = element;
        timestamps[size++] = timestamp;
    }

    /** Adds a rise of the watermark after the elements so far. */
    public void step(long watermark) {
        if (steps == positions.length) {
            positions = Arrays.copyOf(positions, capacity(steps, lastSteps));
            watermarks = Arrays.copyOf(watermarks, positions.length);
        }
        positions[steps] = size;
        watermarks[steps++] = watermark;
    }

    /** Gives what has gathered, and starts anew. */
    public Batch build() {
        Batch batch = Elements.batch(size, values, timestamps)
                .withSteps(steps == 0 ? Steps.NONE : new Steps(steps, positions, watermarks));
        lastSize = size;
        lastSteps = steps;
        values = NO_VALUES;
        timestamps = NO_LONGS;
        positions = NO_POSITIONS;
        watermarks = NO_LONGS;
        size = 0;
        steps = 0;
        return batch;
    }

    private static int capacity(int full, int last) {
        return Math.max(Math.max(MIN_CAPACITY, last), 2 * full);
    }
}
