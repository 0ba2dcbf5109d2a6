package dev.mullion.function.general.nested;

import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.general.condition.Order;
import dev.mullion.function.kernel.Elements;
import dev.mullion.function.kernel.Failures;
import java.util.Arrays;

/** Looks for each row's value among that row's elements. */
final class Matches {
    private Matches() {}

    /**
     * For each row, the position of the first element that equals its value, or -1.
     *
     * @param arrays as {@link Elements#compact} gives them
     * @param elements their elements, or the keys if they are maps
     */
    static int[] first(ArrayVector arrays, FlatVector elements, Vector values, Failures failures) {
        int[] first = new int[arrays.size()];
        Arrays.fill(first, -1);
        int[] owners = Elements.owners(arrays);
        if (owners.length > 0) {
            Batch pairs = new Batch(owners.length, elements, values.take(owners, owners.length));
            int[] equal = new int[owners.length];
            int count = Rows.whereTrue(Order.kernel("=", elements.layout()).apply(pairs, failures), equal);
            for (int i = count - 1; i >= 0; i--) {
                first[owners[equal[i]]] = equal[i];
            }
        }
        return first;
    }
}
