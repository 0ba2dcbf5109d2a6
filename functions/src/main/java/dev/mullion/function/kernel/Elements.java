package dev.mullion.function.kernel;

import dev.mullion.columns.vector.ArrayVector;
import java.util.Arrays;

/** Helps kernels that work on all the elements of a column of arrays at once. */
public final class Elements {
    private Elements() {}

    /** The same arrays, with offsets that start at 0 and no element stored but those of the rows that are not null. */
    public static ArrayVector compact(ArrayVector arrays) {
        int size = arrays.size();
        int[] offsets = arrays.offsets();
        if (arrays.nulls() == null
                && offsets[0] == 0
                && offsets[size] == arrays.elements().size()) {
            return arrays;
        }
        int[] used = new int[offsets[size] - offsets[0]];
        int[] compacted = new int[size + 1];
        int count = 0;
        for (int row = 0; row < size; row++) {
            for (int i = offsets[row]; i < offsets[row + 1] && !arrays.isNull(row); i++) {
                used[count++] = i;
            }
            compacted[row + 1] = count;
        }
        return new ArrayVector(size, arrays.elements().take(used, count), compacted, arrays.nulls());
    }

    /** The row that each element of {@link #compact} arrays belongs to. */
    public static int[] owners(ArrayVector arrays) {
        int[] offsets = arrays.offsets();
        int[] owners = new int[offsets[arrays.size()]];
        for (int row = 0; row < arrays.size(); row++) {
            Arrays.fill(owners, offsets[row], offsets[row + 1], row);
        }
        return owners;
    }
}
