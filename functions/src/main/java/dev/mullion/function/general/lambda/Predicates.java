package dev.mullion.function.general.lambda;

import static dev.mullion.columns.type.ScalarType.BOOLEAN;
import static dev.mullion.columns.type.ScalarType.NULL;
import static dev.mullion.function.cast.Casts.DATATYPE_MISMATCH;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Lambda;
import dev.mullion.function.evaluate.Closure;
import dev.mullion.function.evaluate.Formula;
import dev.mullion.function.evaluate.HigherOrder;
import dev.mullion.function.evaluate.Traversal;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.general.nested.CollectionArguments;
import dev.mullion.function.general.nested.Picks;
import dev.mullion.function.kernel.Elements;
import java.util.List;

/** Tests the elements of an array, or the entries of a map, with a lambda. */
final class Predicates {
    private Predicates() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("filter")
                        .arguments(2)
                        .doc("Keeps the elements for which a lambda is true. A second parameter gets the index from 0.")
                        .example("filter(array(10, 25, 30), x -> x % 10 = 0)")
                        .higherOrder(
                                1,
                                (call, lambdas) -> filter(
                                        call,
                                        CollectionArguments.array(call, 0),
                                        Visit.chosenBy(lambdas.getFirst()),
                                        lambdas.getFirst())),
                named("map_filter")
                        .arguments(2)
                        .doc("Keeps the entries of a map for whose key and value a lambda is true.")
                        .example("map_filter(map('a', 1, 'b', 2), (k, v) -> v > 1)")
                        .higherOrder(
                                1,
                                (call, lambdas) -> filter(
                                        call,
                                        new ArrayType(
                                                CollectionArguments.map(call, 0).entry(), false),
                                        Visit.FIELDS,
                                        lambdas.getFirst())),
                named("exists")
                        .arguments(2)
                        .doc("Tells whether a lambda is true for some element, as OR would.")
                        .example("exists(array(10, 25), x -> x > 20)")
                        .higherOrder(1, (call, lambdas) -> quantify(call, lambdas.getFirst(), true)),
                named("forall")
                        .arguments(2)
                        .doc("Tells whether a lambda is true for every element, as AND would.")
                        .example("forall(array(10, 25), x -> x > 20)")
                        .higherOrder(1, (call, lambdas) -> quantify(call, lambdas.getFirst(), false)));
    }

    private static Expression filter(Invocation call, ArrayType elements, Visit visit, Lambda lambda) {
        Formula test = condition(call, visit.bind(lambda, elements));
        return HigherOrder.call(
                call.name(),
                call.type(0),
                call.argument(0).nullable(),
                new Keep(visit),
                call.arguments(),
                List.of(test));
    }

    private static Expression quantify(Invocation call, Lambda lambda, boolean decisive) {
        Formula test = condition(call, Visit.ELEMENT.bind(lambda, CollectionArguments.array(call, 0)));
        boolean nullable = call.argument(0).nullable() || test.body().nullable();
        return HigherOrder.call(
                call.name(), BOOLEAN, nullable, new Quantify(decisive), call.arguments(), List.of(test));
    }

    private static Formula condition(Invocation call, Formula test) {
        DataType type = test.body().type();
        if (type != BOOLEAN && type != NULL) {
            throw DATATYPE_MISMATCH
                    .sub("UNEXPECTED_INPUT_TYPE")
                    .error("The lambda of %s must give BOOLEAN, not %s.", call.name(), type.sql());
        }
        return new Formula(test.parameters(), Casts.explicit(test.body(), BOOLEAN, call.context()));
    }

    private record Keep(Visit visit) implements Traversal {
        @Override
        public Vector apply(Batch operands, List<Closure> functions) {
            ArrayVector arrays = Elements.compact(operands, 0);
            BooleanVector passed =
                    (BooleanVector) visit.apply(functions.getFirst(), arrays).flatten();
            return Picks.where(arrays, i -> passed.values()[i] && !passed.isNull(i));
        }
    }

    /** The first element whose test gives {@code decisive} settles a row, and those after it cannot fail. */
    private record Quantify(boolean decisive) implements Traversal {
        @Override
        public Vector apply(Batch operands, List<Closure> functions) {
            ArrayVector arrays = Elements.compact(operands, 0);
            int size = arrays.size();
            boolean[] settled = new boolean[size];
            boolean[] unknown = new boolean[size];
            try {
                note(Visit.ELEMENT.apply(functions.getFirst(), arrays), Elements.owners(arrays), settled, unknown);
            } catch (MullionException perhapsUnreached) {
                testInOrder(functions.getFirst(), arrays, settled, unknown);
            }
            boolean[] values = new boolean[size];
            for (int row = 0; row < size; row++) {
                values[row] = settled[row] == decisive;
                unknown[row] &= !settled[row];
            }
            return new BooleanVector(size, values, Nulls.union(arrays.nulls(), Nulls.ifAny(unknown, size), size));
        }

        private void testInOrder(Closure test, ArrayVector arrays, boolean[] settled, boolean[] unknown) {
            Cursor cursor = new Cursor(arrays);
            while (cursor.advance(row -> !settled[row])) {
                note(test.apply(cursor.rows(), cursor.count(), cursor.elements()), cursor.rows(), settled, unknown);
            }
        }

        private void note(Vector results, int[] owners, boolean[] settled, boolean[] unknown) {
            BooleanVector outcomes = (BooleanVector) results.flatten();
            for (int i = 0; i < outcomes.size(); i++) {
                unknown[owners[i]] |= outcomes.isNull(i);
                settled[owners[i]] |= !outcomes.isNull(i) && outcomes.values()[i] == decisive;
            }
        }
    }
}
