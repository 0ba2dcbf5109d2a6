package dev.mullion.engine.over;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import java.util.List;
import java.util.stream.IntStream;

/** Tells whether a row is the first of its partition with its operands. This is DISTINCT in a frame that only grows. */
final class FirstOccurrences implements Tracker {
    private final PartitionValues seen;

    FirstOccurrences(List<DataType> types) {
        seen = new PartitionValues(types);
    }

    @Override
    public Vector[] advance(int[] keys, int keyCount, Batch operands) {
        int next = seen.size();
        int[] numbers = seen.add(keys, operands);
        boolean[] isFirst = new boolean[operands.size()];
        for (int row = 0; row < isFirst.length; row++) {
            isFirst[row] = numbers[row] == next;
            next += isFirst[row] ? 1 : 0;
        }
        return new Vector[] {new BooleanVector(isFirst.length, isFirst, null)};
    }

    @Override
    public Saved save(boolean[] live) {
        int[] keys = seen.get(Rows.range(0, seen.size()), seen.size()).keys();
        int[] kept = IntStream.range(0, seen.size())
                .filter(number -> live[keys[number]])
                .toArray();
        return seen.get(kept, kept.length);
    }

    @Override
    public void load(int[] keys, int keyCount, Batch rows) {
        seen.add(keys, rows);
    }
}
