package dev.mullion.engine.operator;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.planner.plan.UserCode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Hands each run of rows with equal keys, which are the first columns, to a program's function. */
public final class GroupCodeOperator implements Operator {
    private final int keys;
    private final UserCode.Code code;
    private final int batchSize;
    private final Output output;

    /** The rows of the last group, which may go on in the next batch. */
    private List<Batch> open = new ArrayList<>();

    private @Nullable Bytes openKey;
    private final Queue<List<Batch>> complete = new ArrayDeque<>();

    private GroupCodeOperator(OperatorContext context, int keys, UserCode.Code code) {
        this.keys = keys;
        this.code = code;
        batchSize = context.batchSize();
        output = new Output(context);
    }

    public static OperatorFactory factory(int keys, UserCode.Code code) {
        return context -> new GroupCodeOperator(context, keys, code);
    }

    @Override
    public void push(int input, Batch batch) {
        BytesVector keyOfRow = Sortable.bytes(new StructVector(
                batch.size(), List.of(batch.selectRange(0, keys).columns()), null));
        int from = 0;
        for (int row = 1; row <= batch.size(); row++) {
            Bytes key = keyOfRow.get(from);
            if (row == batch.size() || !keyOfRow.get(row).equals(key)) {
                if (!key.equals(openKey)) {
                    endGroup();
                }
                openKey = key;
                open.add(batch.slice(from, row - from));
                from = row;
            }
        }
    }

    @Override
    public void endOfInput(int input) {
        endGroup();
    }

    private void endGroup() {
        if (!open.isEmpty()) {
            complete.add(open);
            open = new ArrayList<>();
        }
    }

    /** Small groups' results travel together. */
    @Override
    public @Nullable Batch poll() {
        Batch due = output.poll();
        if (due != null) {
            return due;
        }
        List<Batch> results = new ArrayList<>();
        for (long rows = 0;
                rows < batchSize && !complete.isEmpty();
                rows += results.getLast().size()) {
            results.add(code.apply(Batch.concat(complete.remove())));
        }
        if (!results.isEmpty()) {
            output.set(Batch.concat(results));
        }
        return output.poll();
    }

    @Override
    public void snapshot(StateWriter state) {
        open.forEach(rows -> state.writeByKey(rows, Rows.range(0, keys)));
    }

    @Override
    public void restore(Batch state) {
        push(0, state);
    }
}
