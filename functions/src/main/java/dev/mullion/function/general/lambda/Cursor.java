package dev.mullion.function.general.lambda;

import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import java.util.function.IntPredicate;

/** Walks compact arrays side by side: all their first elements, then all their second ones, and so on. */
final class Cursor {
    private final ArrayVector arrays;
    private final int[] rows;
    private int count;
    private int index = -1;

    Cursor(ArrayVector arrays) {
        this.arrays = arrays;
        count = arrays.size();
        rows = Rows.range(0, count);
    }

    /** Moves on in the rows that have another element and are {@code wanted}, and tells whether there is one. */
    boolean advance(IntPredicate wanted) {
        index++;
        int[] offsets = arrays.offsets();
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += offsets[row] + index < offsets[row + 1] && wanted.test(row) ? 1 : 0;
        }
        count = kept;
        return count > 0;
    }

    /** The rows that are still walked, in rising order. The array changes with each advance. */
    int[] rows() {
        return rows;
    }

    int count() {
        return count;
    }

    /** The current element of each of those rows. */
    Vector elements() {
        int[] positions = new int[count];
        for (int i = 0; i < count; i++) {
            positions[i] = arrays.offsets()[rows[i]] + index;
        }
        return arrays.elements().take(positions, count);
    }
}
