package dev.mullion.engine.sort;

import dev.mullion.columns.key.RowSort;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.engine.spill.Spillable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives its rows in order at the end. With a limit it holds little more than that many. */
public final class SortOperator implements Operator {
    private static final int MIN_ROWS_TO_TRIM = 1 << 13;

    /** Up to this limit, dropping rows as they come is far quicker than storing them, and holds few. */
    private static final int MAX_LIMIT_IN_MEMORY = 1 << 16;

    private final Ordering ordering;
    private final long limit;
    private final int[] kept;
    private final Output output;
    private final List<Batch> held = new ArrayList<>();
    private long heldRows;

    /** A row whose sort prefix is larger cannot be among the first. */
    private long lastPrefix = Long.MAX_VALUE;

    private SortOperator(OperatorContext context, Ordering ordering, long limit, int[] kept) {
        this.ordering = ordering;
        this.limit = limit;
        this.kept = kept;
        output = new Output(context);
    }

    /** Gives the columns {@code kept} of the first {@code limit} rows, which is at least one. */
    public static OperatorFactory factory(Ordering ordering, long limit, int[] kept) {
        OperatorFactory inMemory = context -> new SortOperator(context, ordering, limit, kept);
        return limit <= MAX_LIMIT_IN_MEMORY
                ? inMemory
                : Spillable.of(inMemory, context -> new SpillingSortOperator(context, ordering, limit, kept));
    }

    @Override
    public void push(int input, Batch batch) {
        Batch candidates = lastPrefix == Long.MAX_VALUE ? batch : candidates(batch);
        if (candidates.size() > 0) {
            held.add(candidates);
            heldRows += candidates.size();
        }
        if (heldRows >= MIN_ROWS_TO_TRIM && heldRows / 2 > limit) {
            Batch all = takeHeld();
            Batch first = all.take(sort(all), (int) limit);
            held.add(first);
            heldRows = limit;
            lastPrefix = prefixes(first.slice(first.size() - 1, 1))[0];
        }
    }

    @Override
    public void endOfInput(int input) {
        if (heldRows > 0) {
            Batch all = takeHeld();
            int[] order = sort(all);
            Batch columns = all.select(kept);
            output.set((int) Math.min(limit, order.length), (from, count) -> columns.take(order, from, count));
        }
    }

    @Override
    public @Nullable Batch poll() {
        return output.poll();
    }

    @Override
    public void snapshot(StateWriter state) {
        held.forEach(state::writeByKey);
    }

    @Override
    public void restore(Batch state) {
        push(0, state);
    }

    private Batch takeHeld() {
        Batch all = Batch.concat(held);
        held.clear();
        return all;
    }

    private int[] sort(Batch rows) {
        return RowSort.sort(rows.select(ordering.keys()), ordering.orders());
    }

    private long[] prefixes(Batch rows) {
        return RowSort.prefixes(
                rows.column(ordering.keys()[0]), ordering.orders().getFirst());
    }

    private Batch candidates(Batch batch) {
        long[] prefixes = prefixes(batch);
        int[] rows = new int[prefixes.length];
        int count = 0;
        for (int row = 0; row < prefixes.length; row++) {
            rows[count] = row;
            count += prefixes[row] <= lastPrefix ? 1 : 0;
        }
        return batch.take(rows, count);
    }
}
