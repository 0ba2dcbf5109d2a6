package dev.mullion.engine.join;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Rows;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.function.evaluate.Evaluator;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Objects;
import java.util.Queue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A join that holds rows of both streams, and pairs each row as it comes with those held for the other. */
abstract class SymmetricJoinOperator implements Operator {
    final JoinSpec spec;
    private final int batchSize;
    private final Evaluator conditions;
    private final HeldRows[] held;
    private final boolean updates;
    private final Output output;

    /** Output that is ready, with its signs. */
    private final Queue<Batch> ready = new ArrayDeque<>();

    private @Nullable Encounter encounter;

    /** The output ends in a sign if it {@code updates}. */
    SymmetricJoinOperator(OperatorContext context, JoinSpec spec, HeldRows left, HeldRows right, boolean updates) {
        this.spec = spec;
        this.updates = updates;
        batchSize = context.batchSize();
        conditions = spec.evaluator(context);
        held = new HeldRows[] {left, right};
        output = new Output(context);
    }

    @Override
    public final @Nullable Batch poll() {
        Batch batch = output.poll();
        while (batch == null && (encounter != null || !ready.isEmpty())) {
            Batch signed = ready.isEmpty() ? nextPairs() : ready.remove();
            output.set(updates || signed.size() == 0 ? signed : signed.selectRange(0, signed.width() - 1));
            batch = output.poll();
        }
        return batch;
    }

    @Override
    public final void snapshot(StateWriter state) {
        for (JoinInput input : JoinInput.values()) {
            state.writeByKey(
                    input.mark(stored(input, held(input).write())),
                    input.side(spec).keys());
        }
    }

    @Override
    public final void restore(Batch state) {
        JoinInput input = JoinInput.ofMarked(state);
        held(input).form().andOwn(ScalarType.INT).check(state);
        held(input).read(restored(input, state));
    }

    /** One side's rows as a snapshot holds them. */
    Batch stored(JoinInput input, Batch rows) {
        return rows;
    }

    Batch restored(JoinInput input, Batch state) {
        return state;
    }

    final HeldRows held(JoinInput input) {
        return held[input.number()];
    }

    /** Frees the memory of rows that have ended. Entries get new numbers. */
    final void compact() {
        Arrays.setAll(held, input -> held[input].compacted());
    }

    final void meet(Encounter.Arrivals arrivals, boolean padsAtOnce) {
        JoinInput input = arrivals.input();
        encounter = new Encounter(spec, conditions, arrivals, held(input), held(input.other()), padsAtOnce);
    }

    /** Gives the kept columns of rows that have no partner, if the kind of join shows them. */
    final void showUnmatched(JoinInput input, Batch kept, boolean[] adds) {
        if (kept.size() > 0 && input.showsUnmatched(spec.kind())) {
            ready.add(input.alone(spec, kept).append(new BooleanVector(kept.size(), adds, null)));
        }
    }

    /**
     * The numbers of the rows that can have a partner. The others have a null key or are {@code hopeless} already, and
     * are dealt with here, so they need not be held.
     */
    final int[] matchable(JoinInput input, Batch rows, boolean[] adds, boolean @Nullable [] hopeless) {
        int size = rows.size();
        int[] keys = input.side(spec).keys();
        boolean[] nulls = hopeless;
        for (int key = 0; key < keys.length; key++) {
            if (!spec.nullsMatch()[key]) {
                nulls = Nulls.union(nulls, rows.column(keys[key]).flatten().nulls(), size);
            }
        }
        if (nulls == null) {
            return Rows.range(0, size);
        }
        boolean[] flags = nulls;
        int[] alone = IntStream.range(0, size).filter(row -> flags[row]).toArray();
        showUnmatched(
                input,
                rows.select(input.side(spec).kept()).take(alone, alone.length),
                Rows.pick(adds, alone, 0, alone.length));
        return IntStream.range(0, size).filter(row -> !flags[row]).toArray();
    }

    private Batch nextPairs() {
        Encounter current = Objects.requireNonNull(encounter);
        Batch pairs = current.next(batchSize);
        encounter = current.isDone() ? null : current;
        return pairs;
    }
}
