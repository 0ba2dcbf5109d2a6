package dev.mullion.engine.aggregate;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StateForm;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.function.kernel.Merges;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates the rows of its first input, and gives keys and results whenever the second says that a trigger has ended.
 * The steps before it drop the rows of closed groups, so these can stay until freeing them is worth a copy of the rest.
 */
public final class TriggerAggregateOperator implements Operator {
    /** In place of a column, if groups are kept for ever. */
    public static final int NEVER_CLOSES = -1;

    private static final int LEAST_TO_COMPACT = 1024;

    /**
     * The step.
     *
     * @param closing the position of the watermark that closes a row's group
     * @param givesAll whether a trigger gives all groups, or those that have got rows in it
     */
    public record Spec(Grouping grouping, int closing, boolean givesAll) implements OperatorFactory {
        @Override
        public Operator create(OperatorContext context) {
            return new TriggerAggregateOperator(context, this);
        }
    }

    private final Spec spec;
    private final Grouping grouping;
    private final Output output;
    private GroupTable table;
    private Accumulators accumulators;
    private long[] closings = new long[0];
    private boolean[] isTouched = new boolean[0];
    private int[] touched = new int[0];
    private int touchedCount;
    private int sizeAfterCompacting;
    private long watermark = NO_WATERMARK;

    private TriggerAggregateOperator(OperatorContext context, Spec spec) {
        this.spec = spec;
        grouping = spec.grouping;
        output = new Output(context);
        table = new GroupTable(grouping.keyTypes());
        accumulators = grouping.aggregates().create();
    }

    @Override
    public void push(int input, Batch batch) {
        if (input > 0) {
            endTrigger();
            return;
        }
        int[] groups = groupsOf(batch.select(grouping.keys()));
        accumulators.addRows(groups, table.size(), batch);
        LongVector closing = spec.closing == NEVER_CLOSES
                ? null
                : (LongVector) batch.column(spec.closing).flatten();
        for (int row = 0; row < batch.size(); row++) {
            if (!isTouched[groups[row]]) {
                touch(groups[row]);
                closings[groups[row]] =
                        closing == null || closing.isNull(row) ? FINAL_WATERMARK : closing.values()[row];
            }
        }
    }

    private int[] groupsOf(Batch keys) {
        int[] groups = table.add(keys);
        closings = Growth.ensure(closings, table.size(), FINAL_WATERMARK);
        isTouched = Growth.ensure(isTouched, table.size(), false);
        touched = Growth.ensure(touched, table.size());
        return groups;
    }

    private void touch(int group) {
        isTouched[group] = true;
        touched[touchedCount++] = group;
    }

    private void endTrigger() {
        if (spec.closing != NEVER_CLOSES && table.size() > 2L * sizeAfterCompacting + LEAST_TO_COMPACT) {
            compact();
        }
        boolean hasKeys = grouping.keys().length > 0;
        if (!hasKeys) { // Its one group has a result even without rows.
            groupsOf(new Batch(1));
            accumulators.each().forEach(each -> each.ensureGroups(1));
        }
        int[] groups = spec.givesAll || !hasKeys ? Rows.range(0, table.size()) : Arrays.copyOf(touched, touchedCount);
        while (touchedCount > 0) {
            isTouched[touched[--touchedCount]] = false;
        }
        output.set(groups.length, (from, count) -> results(Arrays.copyOfRange(groups, from, from + count)));
    }

    /** Reading results ends an accumulator, so they are read from a copy. */
    private Batch results(int[] groups) {
        Merges merges = new Merges();
        for (int i = 0; i < groups.length; i++) {
            merges.add(i, groups[i]);
        }
        Accumulators copy = grouping.aggregates().create();
        copy.merge(merges, groups.length, accumulators);
        return table.keys(groups, 0, groups.length)
                .append(copy.results(groups.length).columns());
    }

    private void compact() {
        Batch state = state();
        table = new GroupTable(grouping.keyTypes());
        accumulators = grouping.aggregates().create();
        closings = new long[0];
        isTouched = new boolean[0];
        touched = new int[0];
        touchedCount = 0;
        if (state.size() > 0) {
            load(state);
        }
        sizeAfterCompacting = table.size();
    }

    @Override
    public long watermark(long reached) {
        watermark = reached;
        return NO_WATERMARK; // Its results are not final, so nothing may close on them.
    }

    @Override
    public @Nullable Batch poll() {
        return output.poll();
    }

    @Override
    public void snapshot(StateWriter state) {
        Batch rows = state();
        if (rows.size() > 0) {
            state.writeByKey(rows, grouping.stateKeys());
        }
    }

    /** For each group that may still be given: its keys, its closing, whether it is due, and its states. */
    private Batch state() {
        int[] groups = IntStream.range(0, table.size())
                .filter(group -> isTouched[group] || closings[group] == FINAL_WATERMARK || closings[group] > watermark)
                .toArray();
        int count = groups.length;
        return count == 0
                ? new Batch(0)
                : table.keys(groups, 0, count)
                        .append(
                                new LongVector(count, Rows.pick(closings, groups, 0, count), null),
                                new BooleanVector(count, Rows.pick(isTouched, groups, 0, count), null))
                        .append(accumulators
                                .states(table.size())
                                .take(groups, count)
                                .columns());
    }

    @Override
    public void restore(Batch state) {
        new StateForm(grouping.keyTypes())
                .andOwn(ScalarType.BIGINT, ScalarType.BOOLEAN)
                .andLike(grouping.aggregates().sampleState())
                .check(state);
        load(state);
    }

    private void load(Batch state) {
        int keys = grouping.keys().length;
        int[] groups = groupsOf(state.selectRange(0, keys));
        long[] closing = state.longs(keys);
        boolean[] isDue = ((BooleanVector) state.column(keys + 1).flatten()).values();
        for (int row = 0; row < state.size(); row++) {
            closings[groups[row]] = closing[row];
            if (isDue[row] && !isTouched[groups[row]]) {
                touch(groups[row]);
            }
        }
        accumulators.addStates(groups, table.size(), state, keys + 2);
    }
}
