package dev.mullion.function.kernel;

import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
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

    /** One argument as {@link #compact} arrays. */
    public static ArrayVector compact(Batch arguments, int index) {
        return compact((ArrayVector) arguments.column(index).flatten());
    }

    /** The row that each element of {@link #compact} arrays belongs to. */
    public static int[] owners(ArrayVector arrays) {
        return owners(arrays.offsets(), arrays.size());
    }

    public static int[] owners(int[] offsets, int size) {
        int[] owners = new int[offsets[size]];
        for (int row = 0; row < size; row++) {
            Arrays.fill(owners, offsets[row], offsets[row + 1], row);
        }
        return owners;
    }

    /** The same rows, with one new element in the place of each old one. */
    public static ArrayVector replace(ArrayVector arrays, Vector elements) {
        return new ArrayVector(arrays.size(), elements, arrays.offsets(), arrays.nulls());
    }

    /** One field of all the elements, which are structs or the entries of maps. */
    public static FlatVector field(ArrayVector arrays, int index) {
        return ((StructVector) arrays.elements()).field(index);
    }
}
