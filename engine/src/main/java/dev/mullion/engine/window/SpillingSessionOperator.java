package dev.mullion.engine.window;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.memory.BatchList;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.engine.aggregate.Accumulators;
import dev.mullion.engine.aggregate.Aggregates;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.sort.ExternalSort;
import dev.mullion.engine.spill.SpillingOperator;
import dev.mullion.function.evaluate.Evaluator;
import org.jspecify.annotations.Nullable;

/** Does the work of a {@link SessionOperator} for one key whose rows do not fit in memory. */
final class SpillingSessionOperator extends SpillingOperator {
    private final Partitioning partitioning;
    private final SortedValues values;
    private final Evaluator evaluator;
    private final Aggregates aggregates;
    private final ExternalSort sort;
    private final GroupTable key;

    /** The session that later rows may still join, in group 0. */
    private @Nullable Accumulators open;

    private long openStart;
    private long openEnd;

    SpillingSessionOperator(
            OperatorContext context, Partitioning partitioning, SortedValues values, Aggregates aggregates) {
        super(context);
        this.partitioning = partitioning;
        this.values = values;
        this.aggregates = aggregates;
        evaluator = new Evaluator(values.expressions(), values.input(), context.unparsed());
        sort = new ExternalSort(context, store, partitioning.ordering(), Long.MAX_VALUE);
        key = new GroupTable(partitioning.keyTypes());
    }

    @Override
    public void push(int input, Batch batch) {
        key.add(batch.select(partitioning.keys()).slice(0, 1));
        sort.add(batch);
    }

    @Override
    public void endOfInput(int input) {
        BatchList sessions = store.newList();
        try (BatchReader sorted = sort.sorted()) {
            sorted.forEach(batch -> add(batch, sessions));
        }
        if (open != null) {
            sessions.add(results(open, new long[] {openStart}, new long[] {openEnd}, 1));
        }
        give(sessions.drain());
    }

    @Override
    public void close() {
        sort.close();
        super.close();
    }

    /** Takes the next rows in the order of time, and files the sessions that they close. */
    private void add(Batch batch, BatchList sessions) {
        Batch rows = evaluator.evaluate(batch.select(values.positions()));
        long[] times = batch.longs(partitioning.ordering().keys()[0]);
        long[] rowEnds = rows.longs(0);
        long[] starts = new long[rows.size() + 1];
        long[] ends = new long[starts.length];
        starts[0] = open == null ? times[0] : openStart;
        ends[0] = open == null ? times[0] : openEnd;
        int[] sessionOfRow = new int[rows.size()];
        int last = 0;
        for (int row = 0; row < sessionOfRow.length; row++) {
            if (times[row] > ends[last]) {
                starts[++last] = times[row];
                ends[last] = rowEnds[row];
            }
            ends[last] = Math.max(ends[last], rowEnds[row]);
            sessionOfRow[row] = last;
        }
        Accumulators all = open == null ? aggregates.create() : open;
        all.addRows(sessionOfRow, last + 1, rows);
        open = all;
        openStart = starts[last];
        openEnd = ends[last];
        if (last > 0) {
            open = aggregates.create();
            open.addStates(new int[1], 1, all.states(last + 1).slice(last, 1), 0);
            sessions.add(results(all, starts, ends, last));
        }
    }

    private Batch results(Accumulators sums, long[] starts, long[] ends, int count) {
        return key.keys(new int[count], 0, count)
                .append(new LongVector(count, starts, null), new LongVector(count, ends, null))
                .append(sums.results(count).columns());
    }
}
