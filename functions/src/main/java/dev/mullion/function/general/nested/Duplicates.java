package dev.mullion.function.general.nested;

import static dev.mullion.columns.type.ScalarType.INT;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Elements;
import java.util.List;

/** Finds the equal elements within each row, by hashing. Nulls equal each other, and so do NaNs. */
final class Duplicates {
    private Duplicates() {}

    /**
     * Numbers the distinct pairs of a row and a value from 0, in the order they first appear.
     *
     * @param arrays compact arrays
     * @param values their elements, or the keys if they are maps
     */
    static int[] number(ArrayVector arrays, Vector values, DataType type) {
        return number(arrays, values, new GroupTable(List.of(INT, type)));
    }

    /** The same, in a new table whose keys are a row's number and a value. */
    static int[] number(ArrayVector arrays, Vector values, GroupTable table) {
        int[] owners = Elements.owners(arrays);
        return owners.length == 0
                ? owners
                : table.add(new Batch(owners.length, new IntVector(owners.length, owners, null), values));
    }
}
