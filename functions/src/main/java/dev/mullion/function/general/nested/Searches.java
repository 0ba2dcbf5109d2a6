package dev.mullion.function.general.nested;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.BOOLEAN;
import static dev.mullion.columns.type.ScalarType.NULL;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.cast.Coercion;
import dev.mullion.function.cast.Relabel;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Elements;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.List;
import java.util.Optional;

/** Looks for a value in an array, or for a key in a map. */
final class Searches {
    private Searches() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("array_contains")
                        .arguments(2)
                        .doc("Tells whether an array has a value. If it does not and has a NULL, it gives NULL.")
                        .example("array_contains(array(10, 20), 20)")
                        .scalar(Searches::contains),
                named("map_contains_key")
                        .arguments(2)
                        .doc("Tells whether a map has a key.")
                        .example("map_contains_key(map('a', 1), 'b')")
                        .scalar(Searches::containsKey),
                named("array_position")
                        .arguments(2)
                        .doc(
                                "Gives the first position of a value in an array, counted from 1, or 0 if it is not there.")
                        .example("array_position(array(10, 20, 20), 20)")
                        .scalar(Searches::position),
                named("array_remove")
                        .arguments(2)
                        .doc("Leaves out the elements that equal a value.")
                        .example("array_remove(array(10, NULL, 20, 10), 10)")
                        .scalar(Searches::remove));
    }

    private static Expression contains(Invocation call) {
        List<DataType> types =
                List.of(CollectionArguments.orderableArray(call, 0).element(), call.type(1));
        Optional<DataType> common = Coercion.commonTypeWithoutStrings(types, CollectionArguments.typeRules(call))
                .filter(type -> call.type(1) != NULL);
        Invocation cast = CollectionArguments.withElement(call, 1, common);
        return Call.of(
                call.name(), BOOLEAN, new Contains(CollectionArguments.orderableArray(cast, 0)), cast.arguments());
    }

    private static Expression containsKey(Invocation call) {
        MapType map = CollectionArguments.map(call, 0);
        Expression keys = StructFields.ofEach(Relabel.as(new ArrayType(map.entry(), false), call.argument(0)), 0);
        return contains(new Invocation(call.name(), List.of(keys, call.argument(1)), call.context()));
    }

    private static Expression position(Invocation call) {
        Invocation cast = CollectionArguments.withElement(call, 1);
        return Call.of(
                call.name(), BIGINT, new FirstPosition(CollectionArguments.orderableArray(cast, 0)), cast.arguments());
    }

    private static Expression remove(Invocation call) {
        Invocation cast = CollectionArguments.withElement(call, 1);
        return Call.of(call.name(), CollectionArguments.orderableArray(cast, 0), new Remove(), cast.arguments());
    }

    private record Contains(ArrayType type) implements Spans.Reader {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            int size = arguments.size();
            Matches matches = Matches.find(arguments, type, failures);
            boolean[] hasNull = Flattening.hasNull(matches.arrays().stored());
            boolean[] found = new boolean[size];
            boolean[] unknown = new boolean[size];
            for (int row = 0; row < size; row++) {
                found[row] = matches.positions()[row] >= 0;
                unknown[row] = !found[row] && hasNull[matches.arrays().ids()[row]];
            }
            return new BooleanVector(
                    size, found, Nulls.union(Nulls.inAny(arguments), Nulls.ifAny(unknown, size), size));
        }

        @Override
        public boolean addsNulls() {
            return type.containsNull();
        }
    }

    private record FirstPosition(ArrayType type) implements Spans.Reader {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            Matches matches = Matches.find(arguments, type, failures);
            long[] positions = new long[arguments.size()];
            for (int row = 0; row < positions.length; row++) {
                int found = matches.positions()[row];
                positions[row] = found < 0 ? 0 : found - matches.arrays().start(row) + 1;
            }
            return new LongVector(positions.length, positions, Nulls.inAny(arguments));
        }
    }

    private record Remove() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            ArrayVector arrays = Elements.compact(arguments, 0);
            BooleanVector equal =
                    Matches.equal(Elements.owners(arrays), arrays.elements(), arguments.column(1), failures);
            return Picks.where(arrays, i -> equal.isNull(i) || !equal.values()[i])
                    .withNulls(Nulls.inAny(arguments));
        }
    }
}
