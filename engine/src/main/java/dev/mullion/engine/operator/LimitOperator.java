package dev.mullion.engine.operator;

import dev.mullion.columns.vector.Batch;
import org.jspecify.annotations.Nullable;

/** Passes on the rows from position {@code start} up to {@code end}, and then wants no more. */
public final class LimitOperator implements Operator {
    private final long start;
    private final long end;
    private final Output output;
    private long seen;

    private LimitOperator(OperatorContext context, long start, long end) {
        this.start = start;
        this.end = end;
        output = new Output(context);
    }

    public static OperatorFactory factory(long start, long end) {
        return new Factory(start, end);
    }

    /** Tells a runner how many rows the step wants at most. */
    public record Factory(long start, long end) implements OperatorFactory {
        @Override
        public Operator create(OperatorContext context) {
            return new LimitOperator(context, start, end);
        }
    }

    @Override
    public int wantedInput() {
        return seen < end ? 0 : NONE;
    }

    @Override
    public void push(int input, Batch batch) {
        int from = Math.clamp(start - seen, 0, batch.size());
        int to = Math.clamp(end - seen, from, batch.size());
        output.set(batch.slice(from, to - from));
        seen += batch.size();
    }

    @Override
    public long watermark(long watermark) {
        return watermark;
    }

    @Override
    public @Nullable Batch poll() {
        return output.poll();
    }

    @Override
    public void snapshot(StateWriter state) {
        state.writeNumber(seen);
    }

    @Override
    public void restore(Batch state) {
        seen = StateWriter.numberIn(state);
    }
}
