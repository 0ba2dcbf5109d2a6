package dev.mullion.engine.sort;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.spill.SpillingOperator;

/** Does the work of a {@link SortOperator} whose rows do not fit in memory. */
final class SpillingSortOperator extends SpillingOperator {
    private final ExternalSort sort;
    private final int[] kept;
    private long wanted;

    SpillingSortOperator(OperatorContext context, Ordering ordering, long limit, int[] kept) {
        super(context);
        sort = new ExternalSort(context, store, ordering, limit);
        this.kept = kept;
        wanted = limit;
    }

    @Override
    public void push(int input, Batch batch) {
        sort.add(batch);
    }

    @Override
    public void endOfInput(int input) {
        give(sort.sorted().map(batch -> {
            int count = (int) Math.min(wanted, batch.size());
            wanted -= count;
            return batch.select(kept).slice(0, count);
        }));
    }

    @Override
    public void close() {
        sort.close();
        super.close();
    }
}
