package dev.mullion.engine.window.block;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.memory.BatchStore;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.sort.ExternalSort;
import dev.mullion.engine.sort.Ordering;
import dev.mullion.engine.spill.Footprint;
import dev.mullion.engine.spill.SpillingOperator;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.WindowCall;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Gives some columns of each row of a single partition, followed by its OVER calls. */
public final class BlockOverOperator extends SpillingOperator {
    private final Ordering ordering;
    private final List<WindowCall> calls;
    private final List<Column> layout;
    private final int[] kept;
    private final BatchStore runStore;
    private final ExternalSort sort;
    private long rows;
    private long footprint;

    /** Takes rows with the columns {@code layout}, and calls that it {@link #supports}. */
    public BlockOverOperator(
            OperatorContext context, Ordering ordering, List<WindowCall> calls, List<Column> layout, int[] kept) {
        super(context);
        this.ordering = ordering;
        this.calls = calls;
        this.layout = layout;
        this.kept = kept;
        runStore = context.memory().newStore();
        sort = new ExternalSort(context, runStore, ordering, Long.MAX_VALUE);
    }

    public static boolean supports(WindowCall call) {
        return BlockCalls.supports(call);
    }

    @Override
    public void push(int input, Batch batch) {
        rows += batch.size();
        footprint += Footprint.of(batch);
        if (rows > Integer.MAX_VALUE) {
            throw Condition.LIMIT_EXCEEDED.error("A partition of OVER has more than %,d rows.", Integer.MAX_VALUE);
        }
        sort.add(batch);
    }

    @Override
    public void endOfInput(int input) {
        if (rows == 0) {
            return;
        }
        Blocks blocks;
        try (runStore;
                BatchReader sorted = sort.sorted()) {
            blocks = new Blocks(context, store, layout, sorted, footprint / rows);
        }
        List<IntFunction<Vector>> results =
                calls.stream().map(new BlockCalls(blocks, ordering)::of).toList();
        give(new BatchReader() {
            private int next;

            @Override
            public @Nullable Batch next() {
                if (next == blocks.count()) {
                    return null;
                }
                int block = next++;
                return blocks.get(block)
                        .select(kept)
                        .append(results.stream().map(call -> call.apply(block)).toArray(Vector[]::new));
            }
        });
    }

    @Override
    public void close() {
        sort.close();
        runStore.close();
        super.close();
    }
}
