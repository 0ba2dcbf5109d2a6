package dev.mullion.engine.over;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import java.util.List;

/** {@code count(DISTINCT ...)} over a frame that moves, by counting how often each value is in it. */
final class DistinctCount implements Tracker, FrameCursors.Listener {
    private final PartitionValues values;
    private final FrameCursors cursors = new FrameCursors();
    private final KeyFields distinctByKey = new KeyFields(1, 0);
    private final Ints valueOfSlot = new Ints();
    /** How often each value is in its partition's frame. One with a null starts at 1, and so never enters or leaves. */
    private final Ints copies = new Ints();

    private long[] distinct = new long[0];
    private long[] results = new long[0];

    DistinctCount(List<DataType> types) {
        values = new PartitionValues(types);
    }

    @Override
    public Vector[] advance(int[] keys, int keyCount, Batch operands) {
        append(keys, keyCount, operands.column(0), operands.selectRange(FrameCursors.OPERANDS, operands.width()));
        distinct = distinctByKey.ensure(keyCount);
        results = new long[operands.size()];
        cursors.move(keys, keyCount, operands, this);
        return new Vector[] {new LongVector(results.length, results, null)};
    }

    @Override
    public void enter(int key, int slot) {
        distinct[key] += copies.values()[valueOfSlot.values()[slot]]++ == 0 ? 1 : 0;
    }

    @Override
    public void leave(int key, int slot) {
        distinct[key] -= --copies.values()[valueOfSlot.values()[slot]] == 0 ? 1 : 0;
    }

    @Override
    public void frame(int row, int key, int first, int last) {
        results[row] = distinct[key];
    }

    @Override
    public Saved save(boolean[] live) {
        Ints slots = new Ints();
        for (int key = 0; key < live.length; key++) {
            for (int slot = cursors.head(key); live[key] && slot != FrameCursors.NONE; slot = cursors.next(slot)) {
                slots.add(slot);
            }
        }
        Saved saved = values.get(Rows.pick(valueOfSlot.values(), slots.values(), 0, slots.size()), slots.size());
        return new Saved(saved.keys(), saved.rows().append(cursors.positions(slots)));
    }

    @Override
    public void load(int[] keys, int keyCount, Batch rows) {
        int last = rows.width() - 1;
        append(keys, keyCount, rows.column(last), rows.selectRange(0, last));
    }

    private void append(int[] keys, int keyCount, Vector positions, Batch arguments) {
        cursors.append(keys, keyCount, positions, null);
        int[] numbers = values.add(keys, arguments);
        for (int row = 0; row < numbers.length; row++) {
            valueOfSlot.add(numbers[row]);
            if (numbers[row] == copies.size()) {
                copies.add(hasNull(arguments, row) ? 1 : 0);
            }
        }
    }

    private static boolean hasNull(Batch rows, int row) {
        for (Vector column : rows.columns()) {
            if (column.isNull(row)) {
                return true;
            }
        }
        return false;
    }
}
