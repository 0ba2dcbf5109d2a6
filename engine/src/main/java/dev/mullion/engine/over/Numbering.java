package dev.mullion.engine.over;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.operator.StateForm;
import java.util.List;

/** Gives row_number, rank and dense_rank as longs. Its operands are the time and the further ORDER BY keys. */
final class Numbering implements Tracker {
    private static final int ROWS = 0;
    private static final int RANK = 1;
    private static final int DENSE_RANK = 2;
    private static final int LAST_TIME = 3;
    private static final int LAST_TIE = 4;
    private static final int FIELDS = 5;

    private final List<DataType> tieTypes;
    private final KeyFields fields = new KeyFields(FIELDS, 0);

    Numbering(List<DataType> tieTypes) {
        this.tieTypes = tieTypes;
    }

    @Override
    public Vector[] advance(int[] keys, int keyCount, Batch operands) {
        int size = operands.size();
        long[] state = fields.ensure(keyCount);
        long[] times = Sortable.words(operands.column(0).flatten());
        // The numbers of ties need only hold within one call, since the next brings later times.
        int[] ties = tieTypes.isEmpty()
                ? new int[size]
                : new GroupTable(tieTypes).add(operands.selectRange(1, operands.width()));
        long[] rows = new long[size];
        long[] ranks = new long[size];
        long[] denseRanks = new long[size];
        for (int row = 0; row < size; row++) {
            int at = keys[row] * FIELDS;
            rows[row] = ++state[at + ROWS];
            if (rows[row] == 1 || state[at + LAST_TIME] != times[row] || state[at + LAST_TIE] != ties[row]) {
                state[at + RANK] = rows[row];
                state[at + DENSE_RANK]++;
                state[at + LAST_TIME] = times[row];
                state[at + LAST_TIE] = ties[row];
            }
            ranks[row] = state[at + RANK];
            denseRanks[row] = state[at + DENSE_RANK];
        }
        return new Vector[] {
            new LongVector(size, rows, null), new LongVector(size, ranks, null), new LongVector(size, denseRanks, null)
        };
    }

    @Override
    public Saved save(boolean[] live) {
        return fields.save(live);
    }

    @Override
    public void load(int[] keys, int keyCount, Batch rows) {
        long[] counts = rows.longs(ROWS);
        long[] ranks = rows.longs(RANK);
        long[] denseRanks = rows.longs(DENSE_RANK);
        for (int row = 0; row < rows.size(); row++) {
            StateForm.require(
                    0 <= denseRanks[row]
                            && denseRanks[row] <= ranks[row]
                            && ranks[row] <= counts[row]
                            && counts[row] <= Long.MAX_VALUE / 2,
                    "its ranks do not fit its number of rows");
        }
        fields.load(keys, keyCount, rows);
    }
}
