package dev.mullion.columns.vector;

import java.util.function.LongUnaryOperator;

/**
 * The rises of the watermark inside a batch of a stream. Before row {@code positions[i]}, which may be the batch's
 * size, the watermark becomes {@code values[i]}. Positions never fall and values rise. SQL counts in microseconds and
 * the DataStream API in milliseconds.
 */
public record Steps(int count, int[] positions, long[] values) {
    public static final Steps NONE = new Steps(0, new int[0], new long[0]);

    public boolean isEmpty() {
        return count == 0;
    }

    /** The watermark after the batch. There is at least one step. */
    public long last() {
        return values[count - 1];
    }

    /** These steps in another unit. The conversion never falls, and of steps that it makes equal the first stays. */
    public Steps map(LongUnaryOperator conversion) {
        Builder mapped = new Builder();
        for (int step = 0; step < count; step++) {
            long value = conversion.applyAsLong(values[step]);
            if (step == 0 || value > conversion.applyAsLong(values[step - 1])) {
                mapped.add(positions[step], value);
            }
        }
        return mapped.build();
    }

    /** The watermark under which each row is handled, given the one from before the batch. */
    public long[] perRow(long before, int size) {
        long[] watermarks = new long[size];
        long current = before;
        int row = 0;
        for (int step = 0; step <= count; step++) {
            for (int end = step < count ? positions[step] : size; row < end; row++) {
                watermarks[row] = current;
            }
            current = step < count ? values[step] : current;
        }
        return watermarks;
    }

    /** These steps among new rows that stem from the rows {@code rows[from]} and on, which never fall. */
    public Steps follow(int[] rows, int from, int size) {
        if (count == 0) {
            return this;
        }
        int[] moved = new int[count];
        int position = 0;
        for (int step = 0; step < count; step++) {
            while (position < size && rows[from + position] < positions[step]) {
                position++;
            }
            moved[step] = position;
        }
        return new Steps(count, moved, values);
    }

    /** The steps that come before some row of a batch of that size: for a batch after which more of its input follows. */
    public Steps before(int size) {
        int kept = count;
        while (kept > 0 && positions[kept - 1] >= size) {
            kept--;
        }
        return kept == count ? this : new Steps(kept, positions, values);
    }

    /** The steps among and right after the {@code size} rows from {@code from}. */
    public Steps slice(int from, int size) {
        Builder sliced = new Builder();
        for (int step = 0; step < count && positions[step] <= from + size; step++) {
            if (positions[step] > from || from == 0) {
                sliced.add(positions[step] - from, values[step]);
            }
        }
        return sliced.build();
    }

    /** Collects steps in order. */
    public static final class Builder {
        private int[] positions = NONE.positions;
        private long[] values = NONE.values;
        private final int expected;
        private int count;

        public Builder() {
            this(4);
        }

        /** Makes room for so many steps once the first comes. */
        public Builder(int expected) {
            this.expected = Math.max(1, expected);
        }

        public int count() {
            return count;
        }

        public void add(int position, long value) {
            if (count == positions.length) {
                positions = Growth.ensure(positions, Math.max(expected, count + 1));
                values = Growth.ensure(values, positions.length);
            }
            positions[count] = position;
            values[count++] = value;
        }

        public Steps build() {
            return count == 0 ? NONE : new Steps(count, positions, values);
        }
    }
}
