package dev.mullion.stream.runtime;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Steps;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.stream.function.KeyedStateStore;
import dev.mullion.stream.runtime.stored.ObjectReader;
import dev.mullion.stream.runtime.stored.ObjectWriter;
import org.jspecify.annotations.Nullable;

/**
 * An operator that takes elements one by one and meets each step of the watermark in its place. It works only as far as
 * the next full batch of output needs, so a million timers that fall due together hold no more than a batch.
 */
public abstract class ElementOperator<OUT> implements Operator {
    /** A power of two: enough elements to keep the memory busy, and few enough for their state to stay in the cache. */
    private static final int LOOKAHEAD = 128;

    protected final StepContext context;
    protected final OutputBuffer<OUT> out;

    private int input;
    private Object[] elements = {};
    private long[] timestamps = {};
    private Object[] keys = {};
    private long[] hashes = {};
    private int row;
    private int size;
    private Steps steps = Steps.NONE;
    private int step;

    private long watermark = NO_WATERMARK;
    private boolean watermarkRose;
    private boolean clockRang;
    private long now;
    private boolean ended;

    @SuppressWarnings("UnusedVariable") // Storing what was prefetched keeps the compiler from leaving the reads out.
    private int prefetched;

    protected ElementOperator(StepContext context) {
        this.context = context;
        out = new OutputBuffer<>(context);
    }

    /** Deals with one element, which the operator owns. The output has its timestamp until another is set. */
    protected abstract void process(int input, Object element, long timestamp) throws Exception;

    /** Fires one thing that is due at the watermark, or returns false. After each rise it is called until it does. */
    protected boolean fireEventTimer(long watermark) throws Exception {
        return false;
    }

    /** The same for the clock, once it has reached {@link #nextTimer}. */
    protected boolean fireProcessingTimer(long now) throws Exception {
        return false;
    }

    /** The same for the end of an input, which comes after its final watermark. */
    protected boolean fireAtEnd() throws Exception {
        return false;
    }

    /** Learns the hashes of the next keys, to pass them to {@link KeyTable#prefetch}. */
    protected void prefetch(long[] hashes, int from, int to) {}

    /** The state that the step's rich functions get, if it is keyed. */
    protected @Nullable KeyedStateStore states() {
        return null;
    }

    protected void snapshotEntries(StateRows rows) {}

    /** Takes back one of the entries, and reads all that was written for it. */
    protected void restoreEntry(EntryKind kind, Object key, long hash, ObjectReader rest) {
        throw new IllegalStateException("state for an operator that has none");
    }

    /** The key of the element in {@link #process}, behind {@code keyBy}. */
    protected final Object key() {
        return keys[row];
    }

    protected final long hash() {
        return hashes[row];
    }

    public final long currentWatermark() {
        return watermark;
    }

    public final long currentProcessingTime() {
        return context.runner().clock().millis();
    }

    @Override
    public final void push(int input, Batch batch) {
        this.input = input;
        elements = Elements.objects(batch, Elements.VALUES);
        timestamps = Elements.longs(batch, Elements.TIMESTAMPS);
        if (batch.width() > Elements.KEYS) {
            keys = Elements.objects(batch, Elements.KEYS);
            hashes = Elements.longs(batch, Elements.HASHES);
        }
        row = 0;
        size = batch.size();
        steps = batch.steps();
        step = 0;
    }

    /** The watermark goes on as a step of the output. */
    @Override
    public final long watermark(long value) {
        rise(value);
        return NO_WATERMARK;
    }

    @Override
    public final void onTime(long time) {
        now = time;
        clockRang = true;
    }

    @Override
    public final void endOfInput(int endedInput) {
        ended = true;
    }

    @Override
    public final @Nullable Batch poll() {
        try {
            work();
        } catch (Exception e) {
            throw context.failure(e);
        }
        return out.poll();
    }

    private void work() throws Exception {
        while (!out.hasFullBatch()) {
            if (watermarkRose) {
                if (!fireEventTimer(watermark)) {
                    watermarkRose = false;
                    out.step(watermark);
                }
            } else if (step < steps.count() && steps.positions()[step] <= row) {
                rise(steps.values()[step++]);
            } else if (row < size) {
                if (row % LOOKAHEAD == 0 && row < hashes.length) {
                    lookAhead(Math.min(size, row + LOOKAHEAD));
                }
                out.setTimestamp(timestamps[row]);
                process(input, elements[row], timestamps[row]);
                row++;
            } else if (clockRang) {
                clockRang = fireProcessingTimer(now);
            } else if (ended) {
                ended = fireAtEnd();
            } else {
                return;
            }
        }
    }

    /** Behind {@code keyBy}, the elements and their keys may lie in the cache of another core. */
    private void lookAhead(int to) {
        int sum = 0;
        for (int next = row; next < to; next++) {
            sum += KeyTable.touch(elements[next]) + KeyTable.touch(keys[next]);
        }
        prefetched = sum;
        prefetch(hashes, row, to);
    }

    private void rise(long value) {
        if (value > watermark) {
            watermark = value;
            watermarkRose = true;
        }
    }

    @Override
    public final void snapshot(StateWriter state) {
        StateRows rows = new StateRows(state, watermark);
        try {
            snapshotEntries(rows);
        } catch (ObjectWriter.NotStorable e) {
            throw e.in(context.name());
        }
        rows.flush();
    }

    @Override
    public final void restore(Batch state) {
        // The watermark that comes again is then no rise, so a timer that waits for one still does.
        watermark = Math.max(watermark, StateRows.watermark(state));
        StateRows.read(state, context, this::restoreEntry);
    }

    @Override
    public final void close() {
        context.close();
    }
}
