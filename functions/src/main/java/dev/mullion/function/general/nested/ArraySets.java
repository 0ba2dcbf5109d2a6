package dev.mullion.function.general.nested;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.BOOLEAN;
import static dev.mullion.function.cast.Casts.DATATYPE_MISMATCH;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.key.Identity;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.cast.Coercion;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Elements;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.List;

/** Treats arrays as sets, in which NULL is a value like any other. Elements keep the order they first appear in. */
final class ArraySets {
    private ArraySets() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("array_distinct")
                        .doc("Keeps the first of each set of equal elements.")
                        .example("array_distinct(array(20, 10, 20))")
                        .scalar(call -> distinct(CollectionArguments.nullsAsArrays(call, 1))),
                named("array_union")
                        .arguments(2)
                        .doc("Gives the distinct elements that are in either of two arrays.")
                        .example("array_union(array(10, 20), array(20, 30))")
                        .scalar(call -> combine(call, Operation.UNION)),
                named("array_intersect")
                        .arguments(2)
                        .doc("Gives the distinct elements that are in both of two arrays.")
                        .example("array_intersect(array(10, 20), array(20, 30))")
                        .scalar(call -> combine(call, Operation.INTERSECT)),
                named("array_except")
                        .arguments(2)
                        .doc("Gives the distinct elements of the first array that are not in the second.")
                        .example("array_except(array(10, 20), array(20, 30))")
                        .scalar(call -> combine(call, Operation.EXCEPT)),
                named("arrays_overlap")
                        .arguments(2)
                        .doc(
                                "Tells whether two arrays share a value. If they might through a NULL element, it gives NULL.")
                        .example("arrays_overlap(array(10, 20), array(20, 30))")
                        .scalar(ArraySets::overlap));
    }

    private static Expression distinct(Invocation call) {
        ArrayType type = CollectionArguments.orderableArray(call, 0);
        return Call.of(call.name(), type, new Combine(Operation.UNION, type.element()), call.arguments());
    }

    private static Expression combine(Invocation call, Operation operation) {
        List<Expression> arrays = ofOneType(call);
        ArrayType left = (ArrayType) arrays.getFirst().type();
        ArrayType right = (ArrayType) arrays.getLast().type();
        boolean containsNull =
                operation.keeps(left.containsNull(), operation != Operation.EXCEPT && right.containsNull());
        return Call.of(
                call.name(),
                new ArrayType(left.element(), containsNull),
                new Combine(operation, left.element()),
                arrays);
    }

    private static Expression overlap(Invocation call) {
        List<Expression> arrays = ofOneType(call);
        ArrayType left = (ArrayType) arrays.getFirst().type();
        ArrayType right = (ArrayType) arrays.getLast().type();
        return Call.of(
                call.name(), BOOLEAN, new Overlap(left.element(), left.containsNull() || right.containsNull()), arrays);
    }

    private static List<Expression> ofOneType(Invocation call) {
        ArrayType left = CollectionArguments.orderableArray(call, 0);
        ArrayType right = CollectionArguments.orderableArray(call, 1);
        DataType type = Coercion.tightestType(left.element(), right.element(), CollectionArguments.typeRules(call))
                .orElseThrow(() -> DATATYPE_MISMATCH
                        .sub("BINARY_ARRAY_DIFF_TYPES")
                        .error(
                                "%s needs two arrays of one type, not %s and %s.",
                                call.name(), left.sql(), right.sql()));
        return List.of(
                CollectionArguments.castElements(call, 0, type), CollectionArguments.castElements(call, 1, type));
    }

    private enum Operation {
        UNION,
        INTERSECT,
        EXCEPT;

        boolean keeps(boolean inLeft, boolean inRight) {
            return switch (this) {
                case UNION -> inLeft || inRight;
                case INTERSECT -> inLeft && inRight;
                case EXCEPT -> inLeft && !inRight;
            };
        }
    }

    /** The elements of one or two arrays end to end, and at the first of each value, in which of them it is. */
    private record Members(ArrayVector joined, boolean[] inLeft, boolean[] inRight) {
        static Members of(Batch arguments, DataType type) {
            ArrayVector joined = arguments.width() == 1 ? Elements.compact(arguments, 0) : Flattening.join(arguments);
            FlatVector elements = joined.elements();
            // In these functions Spark tells 0.0 from -0.0, unless they are nested in the element.
            int[] numbers = type.layout() == Layout.DOUBLE
                    ? Duplicates.number(
                            joined,
                            Identity.of(new Batch(elements.size(), elements)).column(0),
                            BIGINT)
                    : Duplicates.number(joined, elements, type);
            Members members = new Members(joined, new boolean[numbers.length], new boolean[numbers.length]);
            Spans left = Spans.of(arguments.column(0));
            int[] firsts = new int[numbers.length];
            int count = 0;
            for (int row = 0; row < joined.size(); row++) {
                int border = joined.offsets()[row] + left.length(row);
                for (int i = joined.offsets()[row]; i < joined.offsets()[row + 1]; i++) {
                    if (numbers[i] == count) {
                        firsts[count++] = i;
                    }
                    (i < border ? members.inLeft : members.inRight)[firsts[numbers[i]]] = true;
                }
            }
            return members;
        }
    }

    private record Combine(Operation operation, DataType element) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            Members members = Members.of(arguments, element);
            return Picks.where(members.joined(), i -> operation.keeps(members.inLeft()[i], members.inRight()[i]));
        }
    }

    private record Overlap(DataType element, boolean addsNulls) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            int size = arguments.size();
            Members members = Members.of(arguments, element);
            ArrayVector joined = members.joined();
            Spans left = Spans.of(arguments.column(0));
            Spans right = Spans.of(arguments.column(1));
            boolean[] unknown = Flattening.hasNull(joined);
            boolean[] found = new boolean[size];
            for (int row = 0; row < size; row++) {
                for (int i = joined.offsets()[row]; i < joined.offsets()[row + 1]; i++) {
                    found[row] |= members.inLeft()[i]
                            && members.inRight()[i]
                            && !joined.elements().isNull(i);
                }
                unknown[row] &= !found[row] && left.length(row) > 0 && right.length(row) > 0;
            }
            return new BooleanVector(size, found, Nulls.union(joined.nulls(), Nulls.ifAny(unknown, size), size));
        }
    }
}
