package dev.mullion.engine.operator;

import dev.mullion.columns.key.Buckets;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;

/** Takes an operator's state, as rows filed by key group, so that it can be restored at any parallelism. */
public interface StateWriter {
    void write(int keyGroup, Batch rows);

    /** Files each row under the group of its key columns. */
    default void writeByKey(Batch rows, int... keys) {
        Buckets groups = Buckets.of(KeyGroups.of(rows.select(keys)), rows.size(), KeyGroups.COUNT);
        for (int group = 0; group < KeyGroups.COUNT; group++) {
            if (groups.size(group) > 0) {
                write(group, rows.take(groups.rows(), groups.starts()[group], groups.size(group)));
            }
        }
    }

    /** For an operator whose whole state is one number. */
    default void writeNumber(long number) {
        writeByKey(new Batch(1, new LongVector(1, new long[] {number}, null)));
    }

    /** What {@link #writeNumber} wrote. */
    static long numberIn(Batch state) {
        return state.longs(0)[0];
    }
}
