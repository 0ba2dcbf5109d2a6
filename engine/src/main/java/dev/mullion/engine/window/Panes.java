package dev.mullion.engine.window;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.engine.aggregate.Accumulators;
import dev.mullion.engine.aggregate.Grouping;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The state of aligned windows. A row is added to one cell, that of its key in the {@link Pane} of its span, however
 * many windows it is in. The last two columns of rows and of states are the span.
 */
final class Panes {
    private final Grouping grouping;
    private final GroupTable keys;
    private final GroupTable cells = new GroupTable(List.of(ScalarType.INT, ScalarType.INT));
    private final Accumulators accumulators;
    private final List<Pane> all = new ArrayList<>();

    /** The panes whose first window is still to come. Only they get rows. */
    private final TreeMap<Pane.Span, Pane> waiting = new TreeMap<>();

    private int[] keyOfCell = new int[0];
    private long rowsTaken;

    Panes(Grouping grouping) {
        this.grouping = grouping;
        keys = new GroupTable(grouping.keyTypes());
        accumulators = grouping.aggregates().create();
    }

    /** Gives the cell of each row. */
    @CanIgnoreReturnValue
    int[] addRows(Batch rows) {
        int[] cellOfRow = cellsOf(rows, grouping.keys());
        accumulators.addRows(cellOfRow, cells.size(), rows);
        rowsTaken += rows.size();
        return cellOfRow;
    }

    /** As {@link #addStates}, for states that are new input. */
    void addReduced(Batch states) {
        addStates(states);
        rowsTaken += states.size();
    }

    /** Takes rows of keys, states and a span. */
    void addStates(Batch states) {
        int[] cellOfRow = cellsOf(states, grouping.stateKeys());
        accumulators.addStates(cellOfRow, cells.size(), states, grouping.keys().length);
    }

    /** The states of the waiting panes and of those that are {@code started}, whose next window ends at {@code next}. */
    Batch states(List<Pane> started, long next) {
        List<Pane> live = new ArrayList<>(started);
        live.addAll(waiting.values());
        int size = live.stream().mapToInt(Pane::size).sum();
        int[] listed = new int[size];
        long[] firsts = new long[size];
        long[] lasts = new long[size];
        int row = 0;
        for (Pane pane : live) {
            for (int i = 0; i < pane.size(); i++, row++) {
                listed[row] = pane.cell(i);
                firsts[row] = Math.max(pane.span.first(), next);
                lasts[row] = pane.span.last();
            }
        }
        return size == 0
                ? new Batch(0)
                : keys.keys(Rows.pick(keyOfCell, listed, 0, size), 0, size)
                        .append(accumulators
                                .states(cells.size())
                                .take(listed, size)
                                .columns())
                        .append(new LongVector(size, firsts, null), new LongVector(size, lasts, null));
    }

    /** The cells of the waiting panes, in the order of their {@link #states}. */
    IntStream waitingCells() {
        return waiting.values().stream()
                .flatMapToInt(pane -> IntStream.range(0, pane.size()).map(pane::cell));
    }

    /** The waiting pane whose first window ends soonest. */
    @Nullable
    Pane nextWaiting() {
        return waiting.isEmpty() ? null : waiting.firstEntry().getValue();
    }

    void stopWaiting(Pane pane) {
        waiting.remove(pane.span);
    }

    GroupTable keys() {
        return keys;
    }

    int keyOf(int cell) {
        return keyOfCell[cell];
    }

    Accumulators accumulators() {
        return accumulators;
    }

    int cellCount() {
        return cells.size();
    }

    boolean isWorthCompacting(int deadCells) {
        return Waste.isWorthDropping(cells.size(), deadCells, rowsTaken);
    }

    private int[] cellsOf(Batch rows, int[] keyColumns) {
        int size = rows.size();
        int[] keyOfRow = keys.add(rows.select(keyColumns));
        int[] paneOfRow = panesOf(rows);
        int known = cells.size();
        int[] cellOfRow =
                cells.add(new Batch(size, new IntVector(size, keyOfRow, null), new IntVector(size, paneOfRow, null)));
        keyOfCell = Growth.ensure(keyOfCell, cells.size());
        for (int row = 0; known < cells.size(); row++) {
            if (cellOfRow[row] == known) {
                keyOfCell[known] = keyOfRow[row];
                all.get(paneOfRow[row]).add(known++);
            }
        }
        return cellOfRow;
    }

    private int[] panesOf(Batch rows) {
        long[] firsts = rows.longs(rows.width() - 2);
        long[] lasts = rows.longs(rows.width() - 1);
        int[] numbers = new int[rows.size()];
        int number = 0;
        for (int row = 0; row < numbers.length; row++) {
            if (row == 0 || firsts[row] != firsts[row - 1] || lasts[row] != lasts[row - 1]) {
                number = waiting.computeIfAbsent(new Pane.Span(firsts[row], lasts[row]), this::newPane).number;
            }
            numbers[row] = number;
        }
        return numbers;
    }

    private Pane newPane(Pane.Span span) {
        all.add(new Pane(all.size(), span));
        return all.getLast();
    }
}
