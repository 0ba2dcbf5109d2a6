package dev.mullion.function.general.lambda;

import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.function.cast.Casts.DATATYPE_MISMATCH;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.key.SortOrder;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Lambda;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.evaluate.Closure;
import dev.mullion.function.evaluate.Formula;
import dev.mullion.function.evaluate.HigherOrder;
import dev.mullion.function.evaluate.Traversal;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.general.nested.ArrayOrder;
import dev.mullion.function.general.nested.CollectionArguments;
import dev.mullion.function.kernel.Elements;
import java.util.ArrayList;
import java.util.List;

/**
 * Sorts arrays by a lambda that compares two elements. It is a stable merge sort in which all the merges of one width
 * move in step, so that each evaluation of the lambda serves every one of them.
 */
record ComparatorSort() implements Traversal {
    private static final Condition RETURNS_NULL = new Condition("COMPARATOR_RETURNS_NULL", "22004");

    /** Spark names the column after the comparator that it supplies. */
    private static final String USUAL_ORDER =
            "(IF(((_ IS NULL) AND (_ IS NULL)), 0, (IF((_ IS NULL), 1, (IF((_ IS NULL), -1, (IF((_ < _), -1, (IF((_ > _), 1, 0))))))))))";

    static List<FunctionDefinition> definitions() {
        return List.of(named("array_sort")
                .arguments(1, 2)
                .doc(
                        "Sorts an array upward with NULLs last, or by a lambda that is negative where its first parameter comes before its second.")
                .example("array_sort(array('ccc', 'a', 'bb'), (x, y) -> length(y) - length(x))")
                .naming((name, arguments) -> Naming.withDefaults(
                                1, Lambda.name(USUAL_ORDER.replace("_", Lambda.PARAMETER), 2))
                        .of(name, arguments))
                .higherOrder(1, ComparatorSort::bind));
    }

    private static Expression bind(Invocation call, List<Lambda> lambdas) {
        if (lambdas.isEmpty()) {
            return ArrayOrder.sort(call, new SortOrder(false, false));
        }
        Field element = Visit.element(CollectionArguments.array(call, 0));
        Formula comparator = Visit.bind(lambdas.getFirst(), List.of(element, element));
        if (comparator.body().type() != INT) {
            throw DATATYPE_MISMATCH
                    .sub("UNEXPECTED_RETURN_TYPE")
                    .error(
                            "The lambda of array_sort must give INT, not %s.",
                            comparator.body().type().sql());
        }
        return HigherOrder.call(
                call.name(),
                call.type(0),
                call.argument(0).nullable(),
                new ComparatorSort(),
                call.arguments(),
                List.of(comparator));
    }

    @Override
    public Vector apply(Batch operands, List<Closure> functions) {
        ArrayVector arrays = Elements.compact(operands, 0);
        int[] order = Rows.range(0, arrays.elements().size());
        for (int width = 1; ; width *= 2) {
            List<Merge> merges = merges(arrays, width);
            if (merges.isEmpty()) {
                return Elements.replace(arrays, arrays.elements().take(order, order.length));
            }
            int[] merged = order.clone();
            while (!merges.isEmpty()) {
                step(merges, arrays.elements(), functions.getFirst(), order, merged);
            }
            order = merged;
        }
    }

    private static List<Merge> merges(ArrayVector arrays, int width) {
        List<Merge> merges = new ArrayList<>();
        for (int row = 0; row < arrays.size(); row++) {
            int end = arrays.offsets()[row + 1];
            for (long start = arrays.offsets()[row]; start + width < end; start += 2L * width) {
                merges.add(new Merge(row, (int) start, (int) start + width, (int) Math.min(start + 2L * width, end)));
            }
        }
        return merges;
    }

    /** Places one more element in each merge, and drops the merges that this ends. */
    private static void step(List<Merge> merges, FlatVector elements, Closure comparator, int[] order, int[] merged) {
        int count = merges.size();
        int[] owners = new int[count];
        int[] earlier = new int[count];
        int[] later = new int[count];
        for (int i = 0; i < count; i++) {
            Merge merge = merges.get(i);
            owners[i] = merge.row;
            earlier[i] = order[merge.left];
            later[i] = order[merge.right];
        }
        IntVector signs = (IntVector) comparator
                .apply(
                        owners,
                        count,
                        new DictionaryVector(count, elements, later),
                        new DictionaryVector(count, elements, earlier))
                .flatten();
        for (int i = 0; i < count; i++) {
            if (signs.isNull(i)) {
                throw RETURNS_NULL
                        .error("The lambda of array_sort gave NULL for two elements.")
                        .hint("It must also order NULL elements.");
            }
            merges.get(i).place(signs.values()[i] < 0, order, merged);
        }
        merges.removeIf(Merge::isDone);
    }

    /** Two neighbouring sorted runs of one row, with the next element of each. */
    private static final class Merge {
        private final int row;
        private final int middle;
        private final int end;
        private int left;
        private int right;

        Merge(int row, int start, int middle, int end) {
            this.row = row;
            this.middle = middle;
            this.end = end;
            left = start;
            right = middle;
        }

        /** Once the left run is used up, the rest of the right one already stands where it belongs. */
        void place(boolean fromRight, int[] order, int[] merged) {
            int target = left + right - middle;
            merged[target] = order[fromRight ? right++ : left++];
            if (right == end) {
                System.arraycopy(order, left, merged, target + 1, middle - left);
            }
        }

        boolean isDone() {
            return left == middle || right == end;
        }
    }
}
