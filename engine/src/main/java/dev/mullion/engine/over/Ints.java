package dev.mullion.engine.over;

import dev.mullion.columns.vector.Growth;

/** A growing list of ints. */
final class Ints {
    private int[] values = new int[16];
    private int size;

    void add(int value) {
        if (size == values.length) {
            values = Growth.ensure(values, size + 1);
        }
        values[size++] = value;
    }

    int size() {
        return size;
    }

    /** The list's own array, which may be longer. */
    int[] values() {
        return values;
    }

    void clear() {
        size = 0;
    }
}
