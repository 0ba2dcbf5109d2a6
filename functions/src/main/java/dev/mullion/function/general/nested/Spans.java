package dev.mullion.function.general.nested;

import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.ConstantVector;
import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Kernel;

/**
 * Arrays read in place, whatever their encoding. Flattening a constant or a dictionary would copy an array for each
 * row that shares it.
 *
 * @param ids for each row, which of the {@code stored} arrays it has
 */
record Spans(ArrayVector stored, int[] ids) {
    /** A kernel that reads its first argument in this way. */
    interface Reader extends Kernel {
        @Override
        default boolean readsInPlace(int argument) {
            return argument == 0;
        }
    }

    static Spans of(Vector arrays) {
        return switch (arrays) {
            case ConstantVector constant -> new Spans((ArrayVector) constant.value(), new int[arrays.size()]);
            case DictionaryVector encoded -> new Spans((ArrayVector) encoded.dictionary(), encoded.ids());
            case FlatVector flat -> new Spans((ArrayVector) flat, Rows.range(0, arrays.size()));
        };
    }

    FlatVector elements() {
        return stored.elements();
    }

    boolean isNull(int row) {
        return stored.isNull(ids[row]);
    }

    int start(int row) {
        return stored.offsets()[ids[row]];
    }

    int length(int row) {
        return stored.offsets()[ids[row] + 1] - start(row);
    }
}
