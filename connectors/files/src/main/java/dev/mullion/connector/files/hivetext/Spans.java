package dev.mullion.connector.files.hivetext;

import java.util.Arrays;

/** Where the values of one column, or of one part of it, lie in the text of a batch. */
final class Spans {
    private static final int ABSENT = -1;

    private int[] starts;
    private int[] ends;
    private int[] rows;
    private int size;

    Spans(int expected) {
        starts = new int[expected + 1];
        ends = new int[expected + 1];
        rows = new int[expected + 1];
    }

    void add(int start, int end, int row) {
        if (size == starts.length) {
            starts = Arrays.copyOf(starts, 2 * size);
            ends = Arrays.copyOf(ends, 2 * size);
            rows = Arrays.copyOf(rows, 2 * size);
        }
        starts[size] = start;
        ends[size] = end;
        rows[size++] = row;
    }

    void addAbsent(int row) {
        add(ABSENT, ABSENT, row);
    }

    int size() {
        return size;
    }

    boolean isAbsent(int index) {
        return starts[index] == ABSENT;
    }

    int start(int index) {
        return starts[index];
    }

    int end(int index) {
        return ends[index];
    }

    /** The row of the batch that the value belongs to. */
    int row(int index) {
        return rows[index];
    }
}
