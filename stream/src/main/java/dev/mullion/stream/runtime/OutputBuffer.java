package dev.mullion.stream.runtime;

import dev.mullion.columns.vector.Batch;
import dev.mullion.stream.function.Collector;
import dev.mullion.stream.function.OutputTag;
import dev.mullion.stream.runtime.object.Copier;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * What an operator emits, cut into batches. It copies what can change in an element, so the operator may keep and change
 * what it has emitted, and the next operator owns what it gets.
 */
public final class OutputBuffer<T> implements Collector<T> {
    private final StepContext context;
    private final int batchSize;
    private final Copier copier = new Copier();
    private final BatchBuilder rows = new BatchBuilder();
    private final Queue<Batch> full = new ArrayDeque<>();
    private final BatchBuilder late = new BatchBuilder();
    private final Map<String, Side> sides = new HashMap<>();
    private long timestamp = Elements.NO_TIMESTAMP;

    private record Side(int tag, BatchBuilder rows) {}

    public OutputBuffer(StepContext context) {
        this.context = context;
        batchSize = context.runner().batchSize();
        context.sideOutputs().forEach((id, tag) -> sides.put(id, new Side(tag, new BatchBuilder())));
    }

    /** Sets the timestamp of the elements that follow. */
    public void setTimestamp(long timestamp) {
        this.timestamp = timestamp;
    }

    public long timestamp() {
        return timestamp;
    }

    @Override
    public void collect(T element) {
        rows.add(copier.copy(element), timestamp);
        if (rows.size() == batchSize) {
            full.add(rows.build());
        }
    }

    /** Emits to a side output, unless nothing reads it. */
    public <X> void output(OutputTag<X> tag, X element) {
        Side side = sides.get(tag.getId());
        if (side != null) {
            side.rows.add(copier.copy(element), timestamp);
            if (side.rows.size() == batchSize) {
                context.runner().sideOutput(side.tag, side.rows.build());
            }
        }
    }

    /** Counts an element as late, and emits it to the step's late output. */
    public void dropLate(Object element, long elementTimestamp) {
        late.add(element, elementTimestamp);
    }

    void step(long watermark) {
        rows.step(watermark);
        if (!sides.isEmpty()) {
            sides.values().forEach(side -> side.rows.step(watermark));
        }
    }

    boolean hasFullBatch() {
        return !full.isEmpty();
    }

    /** A full batch, or else whatever has gathered. */
    @Nullable
    Batch poll() {
        if (!full.isEmpty()) {
            return full.poll();
        }
        if (!late.isEmpty()) {
            context.runner().dropLate(late.build());
        }
        for (Side side : sides.values()) {
            if (!side.rows.isEmpty()) {
                context.runner().sideOutput(side.tag, side.rows.build());
            }
        }
        return rows.isEmpty() ? null : rows.build();
    }
}
