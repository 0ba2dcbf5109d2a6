package dev.mullion.function.general.nested;

import static dev.mullion.columns.type.ScalarType.BOOLEAN;
import static dev.mullion.columns.type.ScalarType.NULL;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.key.RowSort;
import dev.mullion.columns.key.SortOrder;
import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.BatchLimit;
import dev.mullion.function.kernel.Elements;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.List;
import java.util.function.IntBinaryOperator;

/** Sorts and reverses arrays, and finds their extremes. */
public final class ArrayOrder {
    private ArrayOrder() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("sort_array")
                        .arguments(1, 2)
                        .doc(
                                "Sorts an array upward, or downward if the second argument is false. NULL is the least value.")
                        .example("sort_array(array(20, NULL, 10))")
                        .naming(Naming.withDefaults(1, "true"))
                        .scalar(call -> sortArray(CollectionArguments.nullsAsArrays(call, 1))),
                named("array_min")
                        .doc("Gives the least element that is not NULL.")
                        .example("array_min(array(20, NULL, 10))")
                        .scalar(call -> extreme(CollectionArguments.nullsAsArrays(call, 1), -1)),
                named("array_max")
                        .doc("Gives the greatest element that is not NULL.")
                        .example("array_max(array(20, NULL, 10))")
                        .scalar(call -> extreme(CollectionArguments.nullsAsArrays(call, 1), 1)));
    }

    /** The call's first argument, sorted. */
    public static Expression sort(Invocation call, SortOrder order) {
        return Call.of(call.name(), CollectionArguments.orderableArray(call, 0), new Sort(order), call.argument(0));
    }

    public static Expression reverse(Expression array) {
        return Call.of("reverse", array.type(), new Reverse(), array);
    }

    /** Sorts each of some compact arrays by {@code keys}, which line up with the elements. */
    static ArrayVector sortBy(ArrayVector arrays, Vector keys, SortOrder order) {
        BatchLimit.check(Duplicates.BYTES_PER_ELEMENT * keys.size(), arrays.size());
        int[] positions = Rows.range(0, keys.size());
        RowSort sort = new RowSort(new Batch(keys.size(), keys), List.of(order), positions);
        for (int row = 0; row < arrays.size(); row++) {
            sort.sort(arrays.offsets()[row], arrays.offsets()[row + 1]);
        }
        return Elements.replace(arrays, arrays.elements().take(positions, positions.length));
    }

    private static Expression sortArray(Invocation call) {
        ArrayType type = CollectionArguments.orderableArray(call, 0);
        if (call.count() == 2 && call.type(1) != BOOLEAN && call.type(1) != NULL) {
            throw call.mismatch(1, "BOOLEAN");
        }
        Object upward = call.count() == 2 ? call.constant(1, BOOLEAN) : true;
        return upward == null
                ? new Literal(null, type)
                : sort(call, (boolean) upward ? SortOrder.ASCENDING : SortOrder.DESCENDING);
    }

    private static Expression extreme(Invocation call, int sign) {
        DataType type = CollectionArguments.orderableArray(call, 0).element();
        return Call.of(call.name(), type, new Extreme(type, sign), call.arguments());
    }

    private record Sort(SortOrder order) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            ArrayVector arrays = Elements.compact(arguments, 0);
            return sortBy(arrays, arrays.elements(), order);
        }
    }

    private record Reverse() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            ArrayVector arrays = Elements.compact(arguments, 0);
            int[] offsets = arrays.offsets();
            int[] positions = new int[offsets[arrays.size()]];
            for (int row = 0; row < arrays.size(); row++) {
                for (int i = offsets[row]; i < offsets[row + 1]; i++) {
                    positions[i] = offsets[row + 1] - 1 - (i - offsets[row]);
                }
            }
            return Elements.replace(arrays, arrays.elements().take(positions, positions.length));
        }
    }

    /** The greatest element if {@code sign} is 1, and the least if it is -1. Of equal ones it takes the first. */
    private record Extreme(DataType type, int sign) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            ArrayVector arrays = Elements.compact(arguments, 0);
            FlatVector elements = arrays.elements();
            IntBinaryOperator order = comparator(elements);
            int[] best = new int[arrays.size()];
            for (int row = 0; row < best.length; row++) {
                int found = -1;
                for (int i = arrays.offsets()[row]; i < arrays.offsets()[row + 1]; i++) {
                    if (!elements.isNull(i) && (found < 0 || sign * order.applyAsInt(i, found) > 0)) {
                        found = i;
                    }
                }
                best[row] = found;
            }
            return Vectors.takeOrNull(elements, type, best, best.length);
        }

        @Override
        public boolean addsNulls() {
            return true;
        }

        private static IntBinaryOperator comparator(FlatVector elements) {
            if (Sortable.fitsWord(elements.layout())) {
                long[] words = Sortable.words(elements);
                return (a, b) -> Long.compare(words[a], words[b]);
            }
            BytesVector bytes = Sortable.bytes(elements);
            return (a, b) -> bytes.get(a).compareTo(bytes.get(b));
        }
    }
}
