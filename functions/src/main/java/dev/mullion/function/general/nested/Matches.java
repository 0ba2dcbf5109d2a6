package dev.mullion.function.general.nested;

import static dev.mullion.columns.type.ScalarType.INT;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.general.condition.Order;
import dev.mullion.function.kernel.Elements;
import dev.mullion.function.kernel.Failures;
import java.util.Arrays;
import java.util.List;

/**
 * Where each row's value first stands among that row's elements, or among its keys.
 *
 * @param arrays the searched arrays, which are stored compactly
 * @param positions for each row, a position in the elements of {@code arrays}, or -1
 */
record Matches(Spans arrays, int[] positions) {
    /** Searches the first argument, of type {@code searched}, for the second. */
    static Matches find(Batch arguments, DataType searched, Failures failures) {
        Spans spans = Spans.of(arguments.column(0));
        boolean shared = isShared(spans, arguments.size());
        ArrayVector arrays = shared ? Elements.compact(spans.stored()) : Elements.compact(arguments, 0);
        FlatVector keys = searched instanceof MapType ? Elements.field(arrays, 0) : arrays.elements();
        if (!shared) {
            return new Matches(Spans.of(arrays), compare(arrays, keys, arguments.column(1), failures));
        }
        DataType type = searched instanceof MapType map ? map.key() : ((ArrayType) searched).element();
        return new Matches(
                new Spans(arrays, spans.ids()), lookUp(arrays, keys, type, spans.ids(), arguments.column(1)));
    }

    /** For each element, whether it equals the value of its owner. */
    static BooleanVector equal(int[] owners, FlatVector elements, Vector values, Failures failures) {
        if (owners.length == 0) {
            return new BooleanVector(0, new boolean[0], null);
        }
        return (BooleanVector) Order.kernel("=", elements.layout())
                .apply(new Batch(owners.length, elements, values.take(owners, owners.length)), failures)
                .flatten();
    }

    /** Whether so many rows share their arrays that hashing each array once is less work than scanning it for each. */
    private static boolean isShared(Spans spans, int size) {
        long scanned = 0;
        for (int row = 0; row < size; row++) {
            scanned += spans.length(row);
        }
        return scanned > 4L * spans.elements().size();
    }

    private static int[] compare(ArrayVector arrays, FlatVector keys, Vector values, Failures failures) {
        int[] first = new int[arrays.size()];
        Arrays.fill(first, -1);
        int[] owners = Elements.owners(arrays);
        int[] equal = new int[owners.length];
        for (int i = Rows.whereTrue(equal(owners, keys, values, failures), equal) - 1; i >= 0; i--) {
            first[owners[equal[i]]] = equal[i];
        }
        return first;
    }

    private static int[] lookUp(ArrayVector arrays, FlatVector keys, DataType type, int[] ids, Vector values) {
        int size = values.size();
        GroupTable table = new GroupTable(List.of(INT, type));
        int[] numbers = Duplicates.number(arrays, keys, table);
        int[] firsts = new int[table.size()];
        for (int i = numbers.length - 1; i >= 0; i--) {
            firsts[numbers[i]] = i;
        }
        int[] found = table.find(new Batch(size, new IntVector(size, ids, null), values));
        for (int row = 0; row < size; row++) {
            found[row] = found[row] < 0 || values.isNull(row) ? -1 : firsts[found[row]];
        }
        return found;
    }
}
