package dev.mullion.engine.join;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.function.evaluate.Evaluator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds a table from all of input 1, the right side, and then streams input 0 past it. */
final class JoinOperator implements Operator {
    private static final int LEFT = 0;
    private static final int RIGHT = 1;

    private final OperatorContext context;
    private final JoinSpec spec;
    private final Evaluator conditions;
    private final Output output;
    private final List<Batch> rightRows = new ArrayList<>();

    /** The positions of restored right rows that have met a partner. */
    private final BitSet restoredMatches = new BitSet();

    private int rightCount;
    private boolean[] rightMatched = new boolean[0];
    private @Nullable JoinTable table;
    private @Nullable Probe probe;

    JoinOperator(OperatorContext context, JoinSpec spec) {
        this.context = context;
        this.spec = spec;
        conditions = spec.evaluator(context);
        output = new Output(context);
    }

    @Override
    public int wantedInput() {
        return table == null ? RIGHT : LEFT;
    }

    @Override
    public void push(int input, Batch batch) {
        if (input == RIGHT) {
            rightRows.add(batch);
            rightCount += batch.size();
        } else {
            probe = new Probe(spec, Objects.requireNonNull(table), batch, conditions, rightMatched);
        }
    }

    @Override
    public long watermark(long watermark) {
        return spec.kind().padsRightRows() ? NO_WATERMARK : watermark;
    }

    @Override
    public void endOfInput(int input) {
        if (input == RIGHT) {
            table = context.shared(JoinTable.class, () -> new JoinTable(rightRows, spec));
            rightMatched = new boolean[spec.kind().padsRightRows() ? rightCount : 0];
            restoredMatches.stream().forEach(row -> rightMatched[row] = true);
        } else {
            padRightRows(Objects.requireNonNull(table));
        }
    }

    @Override
    public @Nullable Batch poll() {
        return probe == null ? output.poll() : probe.poll(output, context.batchSize());
    }

    /** The state is the right rows, each followed by whether it has met a partner. */
    @Override
    public void snapshot(StateWriter state) {
        int position = 0;
        for (Batch batch : rightRows) {
            boolean[] matched = new boolean[batch.size()];
            for (int row = 0; row < matched.length; row++, position++) {
                matched[row] = position < rightMatched.length ? rightMatched[position] : restoredMatches.get(position);
            }
            state.writeByKey(
                    batch.append(new BooleanVector(matched.length, matched, null)),
                    spec.right().keys());
        }
    }

    @Override
    public void restore(Batch state) {
        boolean[] matched = ((BooleanVector) state.column(state.width() - 1).flatten()).values();
        for (int row = 0; row < state.size(); row++) {
            restoredMatches.set(rightCount + row, matched[row]);
        }
        push(RIGHT, state.selectRange(0, state.width() - 1));
    }

    private void padRightRows(JoinTable built) {
        int[] alone = IntStream.range(0, rightMatched.length)
                .filter(row -> !rightMatched[row])
                .toArray();
        output.set(
                alone.length,
                (from, count) -> JoinInput.RIGHT.alone(
                        spec, built.take(spec.right().kept(), Arrays.copyOfRange(alone, from, from + count), count)));
    }
}
