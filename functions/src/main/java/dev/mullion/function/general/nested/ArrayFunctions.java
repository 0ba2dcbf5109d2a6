package dev.mullion.function.general.nested;

import static dev.mullion.columns.type.ScalarType.BOOLEAN;
import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.NULL;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.key.RowSort;
import dev.mullion.columns.key.SortOrder;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.cast.Coercion;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Coalesce;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Elements;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Flat;
import dev.mullion.function.kernel.Kernel;
import java.util.List;

/** Measures, searches and sorts arrays. */
final class ArrayFunctions {
    private ArrayFunctions() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("size", "cardinality")
                        .doc("Counts the elements of an array or a map. With ANSI mode off, size(NULL) is -1.")
                        .example("size(array(10, 20))")
                        .scalar(ArrayFunctions::size),
                named("array_contains")
                        .arguments(2)
                        .doc("Tells whether an array has a value. If it does not and has a NULL, it gives NULL.")
                        .example("array_contains(array(10, 20), 20)")
                        .scalar(ArrayFunctions::contains),
                named("sort_array")
                        .arguments(1, 2)
                        .doc(
                                "Sorts an array upward, or downward if the second argument is false. NULL is the least value.")
                        .example("sort_array(array(20, NULL, 10))")
                        .naming(Naming.withDefaults(1, "true"))
                        .scalar(ArrayFunctions::sort));
    }

    private static Expression size(Invocation call) {
        if (call.type(0) != NULL && call.type(0).layout() != Layout.ARRAY) {
            throw call.mismatch(0, "an array or a map");
        }
        Expression size =
                call.type(0) == NULL ? new Literal(null, INT) : Call.of("size", INT, new Size(), call.argument(0));
        return call.context().ansi() ? size : new Coalesce(List.of(size, Literal.of(-1)));
    }

    private static Expression contains(Invocation call) {
        ArrayType array = orderableArray(call);
        DataType type = Coercion.tightestType(array.element(), call.type(1), call.context())
                .filter(common -> call.type(1) != NULL)
                .orElseThrow(() -> call.mismatch(1, array.element().sql()));
        return Call.of(
                call.name(),
                BOOLEAN,
                new Contains(array.containsNull()),
                Casts.explicit(call.argument(0), new ArrayType(type, true), call.context()),
                Casts.explicit(call.argument(1), type, call.context()));
    }

    private static Expression sort(Invocation call) {
        ArrayType type = call.type(0) == NULL ? new ArrayType(NULL, true) : orderableArray(call);
        if (call.count() == 2 && call.type(1) != BOOLEAN && call.type(1) != NULL) {
            throw call.mismatch(1, "BOOLEAN");
        }
        Object upward = call.count() == 2 ? call.constant(1, BOOLEAN) : true;
        return upward == null
                ? new Literal(null, type)
                : Call.of(
                        call.name(),
                        type,
                        new Sort((boolean) upward ? SortOrder.ASCENDING : SortOrder.DESCENDING),
                        call.argument(0, type));
    }

    private static ArrayType orderableArray(Invocation call) {
        if (call.type(0) instanceof ArrayType array && array.isOrderable()) {
            return array;
        }
        throw call.mismatch(0, "an array of values that can be compared");
    }

    private record Size() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            ArrayVector arrays = (ArrayVector) arguments.column(0).flatten();
            int[] sizes = new int[arrays.size()];
            for (int row = 0; row < sizes.length; row++) {
                sizes[row] = arrays.offsets()[row + 1] - arrays.offsets()[row];
            }
            return new IntVector(sizes.length, sizes, arrays.nulls());
        }
    }

    private record Contains(boolean addsNulls) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            int size = arguments.size();
            ArrayVector arrays =
                    Elements.compact((ArrayVector) arguments.column(0).flatten());
            int[] positions = Matches.first(arrays, arrays.elements(), arguments.column(1), failures);
            boolean[] found = new boolean[size];
            boolean[] unknown = new boolean[size];
            for (int row = 0; row < size; row++) {
                found[row] = positions[row] >= 0;
                for (int i = arrays.offsets()[row]; i < arrays.offsets()[row + 1] && !found[row]; i++) {
                    unknown[row] |= arrays.elements().isNull(i);
                }
            }
            return new BooleanVector(
                    size, found, Nulls.union(Flat.nullInAny(arguments), Nulls.ifAny(unknown, size), size));
        }
    }

    private record Sort(SortOrder order) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            ArrayVector arrays =
                    Elements.compact((ArrayVector) arguments.column(0).flatten());
            FlatVector elements = arrays.elements();
            int[] positions = Rows.range(0, elements.size());
            RowSort sort = new RowSort(new Batch(elements.size(), elements), List.of(order), positions);
            for (int row = 0; row < arrays.size(); row++) {
                sort.sort(arrays.offsets()[row], arrays.offsets()[row + 1]);
            }
            return new ArrayVector(
                    arrays.size(), elements.take(positions, positions.length), arrays.offsets(), arrays.nulls());
        }
    }
}
