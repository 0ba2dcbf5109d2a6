package dev.mullion.engine.group;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.memory.BatchSizes;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.spill.BatchJobOperator;
import dev.mullion.engine.spill.Unspillable;
import dev.mullion.planner.plan.UserCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands each run of rows with equal keys, which are the first columns, to a program's function. Small groups go together. */
public final class GroupCodeOperator extends BatchJobOperator {
    private final int keys;
    private final UserCode.Code code;
    private final OperatorContext context;
    private final Output output;
    private final List<Batch> held = new ArrayList<>();
    /** Where each of the held groups starts. The last one may go on in the next batch. */
    private int[] starts = new int[0];

    private int groups;
    private int rows;
    private @Nullable Bytes lastKey;
    private Unspillable memory;

    private GroupCodeOperator(OperatorContext context, int keys, UserCode.Code code) {
        this.keys = keys;
        this.code = code;
        this.context = context;
        output = new Output(context);
        memory = newMemory(context);
    }

    public static OperatorFactory factory(int keys, UserCode.Code code) {
        return context -> new GroupCodeOperator(context, keys, code);
    }

    private static Unspillable newMemory(OperatorContext context) {
        return new Unspillable(context.memory(), "A group that is handed to a function");
    }

    @Override
    public void push(int input, Batch batch) {
        BytesVector keyOfRow = Sortable.bytes(batch.selectRange(0, keys));
        for (int row = 0; row < batch.size(); row++) {
            if (!keyOfRow.get(row).equals(lastKey)) {
                lastKey = keyOfRow.get(row);
                starts = Growth.ensure(starts, groups + 1);
                starts[groups++] = rows + row;
            }
        }
        int complete = starts[groups - 1];
        if (complete < context.batchSize()) {
            hold(batch);
            return;
        }
        // The last group starts in this batch, or the earlier ones would have gone already.
        int cut = complete - rows;
        hold(batch.slice(0, cut));
        call(groups - 1);
        starts[groups++] = 0;
        hold(batch.slice(cut, batch.size() - cut));
    }

    @Override
    public void endOfInput(int input) {
        if (groups > 0) {
            call(groups);
        }
    }

    private void hold(Batch batch) {
        memory.grow(BatchSizes.flat(batch));
        held.add(batch);
        rows = Math.addExact(rows, batch.size());
    }

    /** The held rows are those of the first {@code count} groups. */
    private void call(int count) {
        int[] offsets = Arrays.copyOf(starts, count + 1);
        offsets[count] = rows;
        Batch all = Batch.concat(held);
        held.clear();
        groups = 0;
        rows = 0;
        output.set(code.applyToGroups(all, offsets));
        memory.close();
        memory = newMemory(context);
    }

    @Override
    public @Nullable Batch poll() {
        return output.poll();
    }

    @Override
    public void close() {
        memory.close();
    }
}
