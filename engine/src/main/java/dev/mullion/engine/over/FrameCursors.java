package dev.mullion.engine.over;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Moves a frame along each partition. Rows get slots in the order they come, and each partition's slots are linked.
 *
 * <p>A row's first three operands are longs that never fall within a partition: its position, and the least and the
 * greatest position in its frame. Positions are row numbers for ROWS and times for RANGE.
 */
final class FrameCursors {
    static final int OPERANDS = 3;
    static final int NONE = -1;

    /** The oldest slot that has not left the frame. */
    private static final int HEAD = 0;
    /** The newest slot that has entered it. */
    private static final int ENTERED = 1;
    /** The oldest slot that has not. */
    private static final int COMING = 2;

    private static final int TAIL = 3;
    private static final int TAIL_POSITION = 4;
    private static final int FIELDS = 5;

    /** Follows the frames, row by row. */
    interface Listener {
        default void enter(int key, int slot) {}

        default void leave(int key, int slot) {}

        /** Learns the first and last slot of a row's frame, unless that is empty. */
        void frame(int row, int key, int first, int last);
    }

    private final KeyFields fields = new KeyFields(FIELDS, NONE);
    private long[] positions = new long[0];
    private int[] next = new int[0];
    private int slots;

    int slots() {
        return slots;
    }

    /** The next slot of the same partition, or {@link #NONE}. */
    int next(int slot) {
        return next[slot];
    }

    /** The partition's oldest slot that may still be in a frame, or {@link #NONE}. */
    int head(int key) {
        return (int) fields.ensure(key + 1)[key * FIELDS + HEAD];
    }

    Vector positions(Ints wanted) {
        return new LongVector(wanted.size(), Rows.pick(positions, wanted.values(), 0, wanted.size()), null);
    }

    /**
     * Gives the rows the next slots, and returns the first.
     *
     * @param lows the least position in each row's frame, or null. With them, the slots of a partition that has been idle
     *     leave all at once, without being read and without word to the listener.
     */
    int append(int[] keys, int keyCount, Vector rowPositions, long @Nullable [] lows) {
        int first = slots;
        int size = rowPositions.size();
        slots += size;
        next = Growth.ensure(next, slots, NONE);
        positions = Growth.ensure(positions, slots);
        System.arraycopy(Sortable.words(rowPositions.flatten()), 0, positions, first, size);
        long[] state = fields.ensure(keyCount);
        for (int row = 0; row < size; row++) {
            int at = keys[row] * FIELDS;
            int slot = first + row;
            boolean allLeave = lows != null && state[at + COMING] == NONE && state[at + TAIL_POSITION] < lows[row];
            if (allLeave || state[at + HEAD] == NONE) {
                state[at + HEAD] = slot;
            } else {
                next[(int) state[at + TAIL]] = slot;
            }
            state[at + TAIL] = slot;
            state[at + TAIL_POSITION] = positions[slot];
            if (state[at + COMING] == NONE) {
                state[at + COMING] = slot;
            }
        }
        return first;
    }

    /** Finds the frames of the rows that were just appended. */
    void move(int[] keys, int keyCount, Batch operands, Listener listener) {
        long[] lows = Sortable.words(operands.column(1).flatten());
        long[] highs = Sortable.words(operands.column(2).flatten());
        long[] state = fields.ensure(keyCount);
        for (int row = 0; row < operands.size(); row++) {
            int key = keys[row];
            int at = key * FIELDS;
            int head = (int) state[at + HEAD];
            int entered = (int) state[at + ENTERED];
            int coming = (int) state[at + COMING];
            for (; coming != NONE && positions[coming] <= highs[row]; coming = next[coming]) {
                listener.enter(key, coming);
                entered = coming;
            }
            for (; head != coming && positions[head] < lows[row]; head = next[head]) {
                listener.leave(key, head);
            }
            state[at + HEAD] = head;
            state[at + ENTERED] = entered;
            state[at + COMING] = coming;
            if (head != coming) {
                listener.frame(row, key, head, entered);
            }
        }
    }
}
