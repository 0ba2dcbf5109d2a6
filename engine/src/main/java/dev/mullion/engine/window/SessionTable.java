package dev.mullion.engine.window;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.key.RowSort;
import dev.mullion.columns.key.SortOrder;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Rows;
import dev.mullion.engine.aggregate.Accumulators;
import dev.mullion.engine.aggregate.Grouping;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StateForm;
import dev.mullion.function.kernel.Merges;
import dev.mullion.planner.plan.WindowClock;
import java.util.List;
import java.util.stream.IntStream;

/** A stream's sessions with their keys and the state of their aggregates. */
final class SessionTable {
    private final Grouping grouping;
    private final boolean isOrderSensitive;
    private final GroupTable keys;
    private final Accumulators accumulators;
    private final Merges merges = new Merges();
    private final OpenSessions sessions;
    private long rowsTaken;

    /** Each may have left a key behind. */
    private int lateRows;

    SessionTable(Grouping grouping, WindowClock clock) {
        this.grouping = grouping;
        isOrderSensitive = grouping.aggregates().isOrderSensitive();
        keys = new GroupTable(grouping.keyTypes());
        accumulators = grouping.aggregates().create();
        sessions = new OpenSessions(clock, merges);
    }

    /** Adds each row under its own watermark, and returns the positions of those that are late. */
    int[] addRows(Batch rows, long[] starts, long[] ends, long[] watermarks) {
        int size = rows.size();
        int[] keyOfRow = keys.add(rows.select(grouping.keys()));
        sessions.makeRoom(keys.size(), size);
        boolean[] haveOpen = sessions.haveOpen(keyOfRow, watermarks);
        int[] sessionOfRow = new int[size];
        int added = 0;
        boolean anyLate = false;
        for (int row = 0; row < size; row++) {
            sessionOfRow[row] = sessions.add(keyOfRow[row], starts[row], ends[row], watermarks[row], haveOpen[row]);
            anyLate |= sessionOfRow[row] == OpenSessions.LATE;
            if (isOrderSensitive && !merges.isEmpty()) { // The rows so far come before the merge, and this one after.
                accumulate(rows, sessionOfRow, added, row, anyLate);
                added = row;
            }
        }
        accumulate(rows, sessionOfRow, added, size, anyLate);
        rowsTaken += size;
        int[] late = anyLate
                ? IntStream.range(0, size)
                        .filter(row -> sessionOfRow[row] == OpenSessions.LATE)
                        .toArray()
                : new int[0];
        lateRows += late.length;
        return late;
    }

    /** Takes rows that {@link #states} gave. */
    void addStates(Batch states) {
        int width = grouping.keys().length;
        int[] numbers = keys.add(states.selectRange(0, width));
        long[] starts = states.longs(width);
        long[] ends = states.longs(width + 1);
        sessions.makeRoom(keys.size(), states.size());
        for (int row = 0; row < numbers.length; row++) {
            StateForm.require(starts[row] <= ends[row], "a session ends before it starts");
            numbers[row] = sessions.add(numbers[row], starts[row], ends[row], Operator.NO_WATERMARK, false);
        }
        accumulators.addStates(numbers, sessions.size(), states, width + 2);
        accumulators.merge(merges, sessions.size(), accumulators);
    }

    /** The keys, bounds and states of the sessions that have not been closed. */
    Batch states() {
        int[] live = sessions.remaining();
        return live.length == 0
                ? new Batch(0)
                : keys.keys(sessions.keys(live), 0, live.length)
                        .append(sessions.starts(live), sessions.ends(live))
                        .append(accumulators
                                .states(sessions.size())
                                .take(live, live.length)
                                .columns());
    }

    /** Takes out the sessions that the watermark closes, and gives their keys, bounds and results, earliest end first. */
    void close(long watermark, Output output) {
        int[] due = sessions.closedBy(watermark);
        int count = due.length;
        if (count == 0) {
            return;
        }
        int[] order = RowSort.sort(new Batch(count, sessions.ends(due)), List.of(SortOrder.ASCENDING));
        int[] closed = Rows.pick(due, order, 0, count);
        Batch bounds = new Batch(count, sessions.starts(closed), sessions.ends(closed));
        for (int i = 0; i < count; i++) {
            merges.add(i, closed[i]);
            sessions.remove(closed[i]);
        }
        Accumulators totals = grouping.aggregates().create();
        totals.merge(merges, count, accumulators);
        Batch values = bounds.append(totals.results(count).columns());
        int[] keyOfResult = sessions.keys(closed);
        output.set(
                count,
                (from, size) -> keys.keys(keyOfResult, from, size)
                        .append(values.slice(from, size).columns()));
    }

    int held() {
        return keys.size() + sessions.size();
    }

    boolean isWorthCompacting() {
        return Waste.isWorthDropping(sessions.size() + lateRows, sessions.gone() + lateRows, rowsTaken);
    }

    /** Adds the rows {@code [from, to)}, and then runs the merges that are listed. */
    private void accumulate(Batch rows, int[] sessionOfRow, int from, int to, boolean anyLate) {
        if (to - from == rows.size() && !anyLate) {
            accumulators.addRows(sessionOfRow, sessions.size(), rows);
        } else {
            int[] taken = IntStream.range(from, to)
                    .filter(row -> sessionOfRow[row] != OpenSessions.LATE)
                    .toArray();
            if (taken.length > 0) {
                accumulators.addRows(
                        Rows.pick(sessionOfRow, taken, 0, taken.length),
                        sessions.size(),
                        rows.take(taken, taken.length));
            }
        }
        accumulators.merge(merges, sessions.size(), accumulators);
    }
}
