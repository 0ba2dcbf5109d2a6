package dev.mullion.function.general.nested;

import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Elements;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.List;

/** Puts arrays end to end. */
final class Flattening {
    private Flattening() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("flatten")
                        .doc("Puts the arrays in an array end to end. It gives NULL if one is NULL.")
                        .example("flatten(array(array(1, 2), array(3)))")
                        .scalar(Flattening::flatten),
                named("array_append")
                        .arguments(2)
                        .doc("Adds a value, which may be NULL, to the end of an array.")
                        .example("array_append(array(10, 20), 30)")
                        .scalar(call -> add(call, true)),
                named("array_prepend")
                        .arguments(2)
                        .doc("Adds a value, which may be NULL, to the start of an array.")
                        .example("array_prepend(array(10, 20), 0)")
                        .scalar(call -> add(call, false)));
    }

    /** Arrays or maps end to end, as an array of the given type. Their elements have one type. */
    static Expression concat(DataType type, List<Expression> collections) {
        return Call.of("concat", type, new Concat(), collections);
    }

    /** The elements of all the arguments, row by row, as compact arrays. It is null where one of them is. */
    static ArrayVector join(Batch arguments) {
        return Elements.compact(flatten(Constructors.arraysOf(arguments)));
    }

    /** For each array, whether it has a null element. */
    static boolean[] hasNull(ArrayVector arrays) {
        boolean[] found = new boolean[arrays.size()];
        boolean[] nulls = arrays.elements().nulls();
        for (int row = 0; nulls != null && row < found.length; row++) {
            for (int i = arrays.offsets()[row]; i < arrays.offsets()[row + 1]; i++) {
                found[row] |= nulls[i];
            }
        }
        return found;
    }

    /** The arrays, but null where one has a null element. */
    static ArrayVector nullIfAnyElement(ArrayVector arrays) {
        int size = arrays.size();
        return arrays.withNulls(Nulls.union(arrays.nulls(), Nulls.ifAny(hasNull(arrays), size), size));
    }

    private static Expression flatten(Invocation call) {
        if (call.type(0) instanceof ArrayType(ArrayType inner, boolean containsNull)) {
            return Call.of(call.name(), inner, new Flatten(containsNull), call.argument(0));
        }
        throw call.mismatch(0, "an array of arrays");
    }

    private static Expression add(Invocation call, boolean atEnd) {
        Invocation cast = CollectionArguments.withElement(call, 1);
        Expression added = Constructors.array(new Invocation(call.name(), List.of(cast.argument(1)), call.context()));
        List<Expression> parts = List.of(cast.argument(0), added);
        return concat(new ArrayType(cast.type(1), true), atEnd ? parts : parts.reversed());
    }

    /** The inner arrays of a row are neighbours, so only the borders between them need to go. */
    private static ArrayVector flatten(ArrayVector outer) {
        ArrayVector inner = (ArrayVector) outer.elements();
        int[] offsets = Rows.pick(inner.offsets(), outer.offsets(), 0, outer.size() + 1);
        return new ArrayVector(
                outer.size(), inner.elements(), offsets, nullIfAnyElement(outer).nulls());
    }

    private record Flatten(boolean addsNulls) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            return flatten((ArrayVector) arguments.column(0).flatten());
        }
    }

    private record Concat() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            return join(arguments);
        }
    }
}
