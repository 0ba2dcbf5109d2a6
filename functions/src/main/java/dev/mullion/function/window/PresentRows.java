package dev.mullion.function.window;

import dev.mullion.columns.vector.Vector;

/** Numbers the rows that are not null, so that a function can step over any run of nulls at once. */
final class PresentRows {
    private final int[] before;
    private final int[] rows;

    PresentRows(Vector values) {
        int size = values.size();
        before = new int[size + 1];
        rows = new int[size];
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += values.isNull(row) ? 0 : 1;
            before[row + 1] = count;
        }
    }

    /** How many of the rows before this one are not null. */
    int before(int row) {
        return before[row];
    }

    /** The row that has this number, if it lies in {@code [start, end)}, and otherwise -1. */
    int find(long number, int start, int end) {
        return number >= before[start] && number < before[end] ? rows[(int) number] : -1;
    }
}
