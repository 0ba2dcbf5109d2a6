package dev.mullion.function.general.lambda;

import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Lambda;
import dev.mullion.function.evaluate.Closure;
import dev.mullion.function.evaluate.Formula;
import dev.mullion.function.evaluate.HigherOrder;
import dev.mullion.function.evaluate.Traversal;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.general.nested.CollectionArguments;
import dev.mullion.function.general.nested.MapMaker;
import dev.mullion.function.general.nested.Zipping;
import dev.mullion.function.kernel.Elements;
import java.util.List;

/** Replaces each element, key or value by what a lambda gives for it. */
final class Transforms {
    private Transforms() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("transform")
                        .arguments(2)
                        .doc("Applies a lambda to each element of an array. A second parameter gets the index from 0.")
                        .example("transform(array(10, 20), (x, i) -> x + i)")
                        .higherOrder(1, Transforms::transform),
                named("zip_with")
                        .arguments(3)
                        .doc(
                                "Applies a lambda to the elements at each position of two arrays. NULLs extend the shorter one.")
                        .example("zip_with(array(1, 2), array(10, 20), (a, b) -> a * b)")
                        .higherOrder(
                                2,
                                (call, lambdas) ->
                                        toArray(call, Zipping.arrays(call), Visit.FIELDS, lambdas.getFirst())),
                named("transform_keys")
                        .arguments(2)
                        .doc("Replaces each key of a map by what a lambda gives for the key and its value.")
                        .example("transform_keys(map('a', 1), (k, v) -> upper(k))")
                        .higherOrder(1, Transforms::keys),
                named("transform_values")
                        .arguments(2)
                        .doc("Replaces each value of a map by what a lambda gives for its key and the value.")
                        .example("transform_values(map('a', 1), (k, v) -> v * 10)")
                        .higherOrder(
                                1,
                                (call, lambdas) -> values(
                                        call,
                                        call.argument(0),
                                        CollectionArguments.map(call, 0).entry(),
                                        lambdas.getFirst())),
                named("map_zip_with")
                        .arguments(3)
                        .doc(
                                "Merges two maps by a lambda of each key and its two values, of which a missing one is NULL.")
                        .example("map_zip_with(map('a', 1), map('a', 2, 'b', 3), (k, x, y) -> coalesce(x, 0) + y)")
                        .higherOrder(2, Transforms::zipMaps));
    }

    private static Expression transform(Invocation call, List<Lambda> lambdas) {
        Expression array = call.argument(0, CollectionArguments.array(call, 0));
        return toArray(call, array, Visit.chosenBy(lambdas.getFirst()), lambdas.getFirst());
    }

    private static Expression toArray(Invocation call, Expression array, Visit visit, Lambda lambda) {
        Formula function = visit.bind(lambda, (ArrayType) array.type());
        return over(
                call,
                array,
                new ArrayType(function.body().type(), function.body().nullable()),
                new NewElements(visit),
                function);
    }

    private static Expression keys(Invocation call, List<Lambda> lambdas) {
        MapType map = CollectionArguments.map(call, 0);
        Formula function = Visit.bind(lambdas.getFirst(), map.entry().fields());
        MapType type = new MapType(function.body().type(), map.value(), map.valueContainsNull());
        return over(call, call.argument(0), type, new NewKeys(MapMaker.of(type, call)), function);
    }

    private static Expression zipMaps(Invocation call, List<Lambda> lambdas) {
        Expression entries = Zipping.maps(call);
        return values(call, entries, (StructType) ((ArrayType) entries.type()).element(), lambdas.getFirst());
    }

    private static Expression values(Invocation call, Expression entries, StructType entry, Lambda lambda) {
        Formula function = Visit.bind(lambda, entry.fields());
        MapType type = new MapType(
                entry.types().getFirst(),
                function.body().type(),
                function.body().nullable());
        return over(call, entries, type, new NewValues(), function);
    }

    private static Expression over(
            Invocation call, Expression collection, DataType type, Traversal traversal, Formula function) {
        return HigherOrder.call(
                call.name(), type, collection.nullable(), traversal, List.of(collection), List.of(function));
    }

    private record NewElements(Visit visit) implements Traversal {
        @Override
        public Vector apply(Batch operands, List<Closure> functions) {
            ArrayVector arrays = Elements.compact(operands, 0);
            return Elements.replace(arrays, visit.apply(functions.getFirst(), arrays));
        }
    }

    private record NewKeys(MapMaker maker) implements Traversal {
        @Override
        public Vector apply(Batch operands, List<Closure> functions) {
            ArrayVector maps = Elements.compact(operands, 0);
            return maker.make(maps, Visit.FIELDS.apply(functions.getFirst(), maps), Elements.field(maps, 1));
        }
    }

    private record NewValues() implements Traversal {
        @Override
        public Vector apply(Batch operands, List<Closure> functions) {
            ArrayVector maps = Elements.compact(operands, 0);
            Vector values = Visit.FIELDS.apply(functions.getFirst(), maps);
            return Elements.replace(
                    maps, new StructVector(values.size(), List.of(Elements.field(maps, 0), values), null));
        }
    }
}
