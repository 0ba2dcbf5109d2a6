package dev.mullion.engine.over;

import java.util.Arrays;

/** A growing list of ints. */
final class Ints {
    private int[] values = new int[16];
    private int size;

    void add(int value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, 2 * size);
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
