package dev.mullion.columns.vector;

import dev.mullion.columns.type.Layout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Arrays, or maps as arrays of key and value structs. Row {@code i} has the elements from {@code offsets[i]} up to
 * {@code offsets[i + 1]}; offsets never fall.
 */
public final class ArrayVector extends FlatVector {
    private final FlatVector elements;
    private final int[] offsets;

    public ArrayVector(int size, Vector elements, int[] offsets, boolean @Nullable [] nulls) {
        super(size, nulls);
        this.elements = elements.flatten();
        this.offsets = offsets;
    }

    public FlatVector elements() {
        return elements;
    }

    public int[] offsets() {
        return offsets;
    }

    @Override
    public Layout layout() {
        return Layout.ARRAY;
    }

    @Override
    public ArrayVector withNulls(boolean @Nullable [] flags) {
        return new ArrayVector(size, elements, offsets, flags);
    }

    @Override
    ArrayVector take(int[] rows, int from, int count, boolean @Nullable [] flags) {
        int[] taken = Offsets.take(offsets, rows, from, count);
        int[] positions = new int[taken[count]];
        for (int i = 0; i < count; i++) {
            int shift = offsets[rows[from + i]] - taken[i];
            for (int position = taken[i]; position < taken[i + 1]; position++) {
                positions[position] = position + shift;
            }
        }
        return new ArrayVector(count, elements.take(positions, positions.length), taken, flags);
    }

    @Override
    ArrayVector concat(List<FlatVector> parts, int total, boolean @Nullable [] flags) {
        int[] joined = Offsets.concat(parts, part -> ((ArrayVector) part).offsets, total);
        List<Vector> used =
                parts.stream().map(part -> ((ArrayVector) part).usedElements()).toList();
        return new ArrayVector(total, Vectors.concat(used), joined, flags);
    }

    /** The elements from the first row's start to the last row's end. */
    Vector usedElements() {
        return elements.slice(offsets[0], offsets[size] - offsets[0]);
    }
}
