package dev.mullion.engine.window;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.engine.aggregate.Accumulators;
import dev.mullion.engine.aggregate.Aggregates;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.spill.KeyedStep;
import java.util.Arrays;

/** Aggregates each key's rows in sessions, and gives the key, the session's start and end, and the results. */
public final class SessionOperator extends PartitionOperator {
    private final int time;
    private final SortedValues values;
    private final Aggregates aggregates;

    private SessionOperator(
            OperatorContext context, Partitioning partitioning, SortedValues values, Aggregates aggregates) {
        super(context, partitioning);
        time = partitioning.ordering().keys()[0];
        this.values = values;
        this.aggregates = aggregates;
    }

    /**
     * Takes rows that have a window, ordered by their time.
     *
     * @param values the end of each row's own window, and then what the aggregates read
     */
    public static OperatorFactory factory(Partitioning partitioning, SortedValues values, Aggregates aggregates) {
        return new KeyedStep(
                context -> new SessionOperator(context, partitioning, values, aggregates),
                partitioning.keyTypes(),
                partitioning.keys(),
                context -> new SpillingSessionOperator(context, partitioning, values, aggregates));
    }

    @Override
    void process(Partitions partitions) {
        Batch rows = values.evaluate(partitions, context);
        long[] times = partitions.sortedLongs(time);
        long[] rowEnds = rows.longs(0);
        int[] keyStarts = partitions.starts();
        int[] sessionOfRow = new int[rows.size()];
        int sessions = number(keyStarts, times, rowEnds, sessionOfRow);

        int[] keys = new int[sessions];
        long[] starts = new long[sessions];
        long[] ends = new long[sessions];
        Arrays.fill(ends, Long.MIN_VALUE);
        for (int key = 0; key + 1 < keyStarts.length; key++) {
            for (int row = keyStarts[key + 1] - 1; row >= keyStarts[key]; row--) {
                int session = sessionOfRow[row];
                keys[session] = key;
                starts[session] = times[row];
                ends[session] = Math.max(ends[session], rowEnds[row]);
            }
        }
        Accumulators accumulators = aggregates.create();
        accumulators.addRows(sessionOfRow, sessions, rows);
        Batch windows = new Batch(
                        sessions, new LongVector(sessions, starts, null), new LongVector(sessions, ends, null))
                .append(accumulators.results(sessions).columns());
        output.set(
                sessions,
                (from, count) -> partitions
                        .keys(keys, from, count)
                        .append(windows.slice(from, count).columns()));
    }

    /** Gives each row its session, and returns the number of sessions. Windows that merely touch are joined too. */
    private static int number(int[] keyStarts, long[] times, long[] rowEnds, int[] sessionOfRow) {
        int session = -1;
        for (int key = 0; key + 1 < keyStarts.length; key++) {
            session++;
            long end = times[keyStarts[key]];
            for (int row = keyStarts[key]; row < keyStarts[key + 1]; row++) {
                session += times[row] > end ? 1 : 0;
                end = Math.max(end, rowEnds[row]);
                sessionOfRow[row] = session;
            }
        }
        return session + 1;
    }
}
