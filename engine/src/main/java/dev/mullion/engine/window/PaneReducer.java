package dev.mullion.engine.window;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.engine.aggregate.Grouping;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.Reducer;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.planner.plan.WindowClock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sums the output of a {@link SpanOperator} up until one of its windows closes. It gives the keys, the states, the span
 * and the number of rows of each cell.
 */
final class PaneReducer implements Reducer {
    private static final int MOST_CELLS = 1 << 16;

    private final Grouping grouping;
    private final WindowClock clock;
    private final Output output;
    private Panes panes;
    private long[] rowsOfCell = new long[0];

    PaneReducer(OperatorContext context, Grouping grouping, WindowClock clock) {
        this.grouping = grouping;
        this.clock = clock;
        output = new Output(context);
        panes = new Panes(grouping);
    }

    @Override
    public void push(int input, Batch batch) {
        int[] cellOfRow = panes.addRows(batch);
        rowsOfCell = Growth.ensure(rowsOfCell, panes.cellCount());
        for (int row = 0; row < batch.size(); row++) {
            rowsOfCell[cellOfRow[row]]++;
        }
        if (panes.cellCount() >= MOST_CELLS) {
            release();
        }
    }

    @Override
    public long watermark(long reached) {
        Pane first = panes.nextWaiting();
        if (first != null && clock.closesAt(first.span.first()) <= reached) {
            release();
        }
        return reached;
    }

    @Override
    public void release() {
        if (panes.cellCount() > 0) {
            long[] rows =
                    panes.waitingCells().mapToLong(cell -> rowsOfCell[cell]).toArray();
            output.set(panes.states(List.of(), Long.MIN_VALUE).append(new LongVector(rows.length, rows, null)));
            panes = new Panes(grouping);
            rowsOfCell = new long[0];
        }
    }

    @Override
    public @Nullable Batch poll() {
        return output.poll();
    }

    @Override
    public void snapshot(StateWriter state) {}
}
