package dev.mullion.function.general.nested;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Builds a column of arrays, row by row, from the positions of elements that another vector holds. */
public final class Picks {
    private final int[] offsets;
    private int[] positions;
    private int count;
    private int rows;
    private boolean hasGaps;

    Picks(int size, int expectedElements) {
        offsets = new int[size + 1];
        positions = new int[expectedElements];
    }

    /** Adds the element at a position, or a null for -1. */
    void add(int position) {
        positions = Growth.ensure(positions, count + 1);
        positions[count++] = position;
        hasGaps |= position < 0;
    }

    /** Adds the elements from {@code from} up to {@code to}. */
    void addRange(int from, int to) {
        positions = Growth.ensure(positions, count + to - from);
        for (int position = from; position < to; position++) {
            positions[count++] = position;
        }
    }

    void addRepeated(int position, int times) {
        positions = Growth.ensure(positions, count + times);
        Arrays.fill(positions, count, count + times, position);
        count += times;
        hasGaps |= position < 0 && times > 0;
    }

    void endRow() {
        offsets[++rows] = count;
    }

    /** The elements of {@code arrays} that pass a test of their position. The arrays are compact. */
    public static ArrayVector where(ArrayVector arrays, IntPredicate keep) {
        int[] offsets = arrays.offsets();
        Picks picks = new Picks(arrays.size(), offsets[arrays.size()]);
        for (int row = 0; row < arrays.size(); row++) {
            for (int i = offsets[row]; i < offsets[row + 1]; i++) {
                if (keep.test(i)) {
                    picks.add(i);
                }
            }
            picks.endRow();
        }
        return picks.build(arrays.elements(), arrays.nulls());
    }

    /** The arrays, if no null was added. */
    ArrayVector build(Vector elements, boolean @Nullable [] nulls) {
        return new ArrayVector(rows, elements.take(positions, count), offsets, nulls);
    }

    ArrayVector build(Vector elements, DataType elementType, boolean @Nullable [] nulls) {
        return hasGaps
                ? new ArrayVector(rows, Vectors.takeOrNull(elements, elementType, positions, count), offsets, nulls)
                : build(elements, nulls);
    }
}
