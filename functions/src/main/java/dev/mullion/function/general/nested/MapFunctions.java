package dev.mullion.function.general.nested;

import static dev.mullion.columns.type.ScalarType.NULL;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.function.cast.Casts.DATATYPE_MISMATCH;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.cast.Coercion;
import dev.mullion.function.cast.Relabel;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Elements;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes maps from other collections, and takes them apart. */
final class MapFunctions {
    private static final Condition DIFFERENT_SIZES = new Condition("MAP_KEY_VALUE_DIFF_SIZES", "2201E");

    private MapFunctions() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("map_from_arrays")
                        .arguments(2)
                        .doc("Makes a map from an array of keys and an array of as many values.")
                        .example("map_from_arrays(array('a', 'b'), array(1, 2))")
                        .scalar(call -> fromArrays(CollectionArguments.nullsAsArrays(call, 2))),
                named("map_from_entries")
                        .doc("Makes a map from an array of structs, each with a key and a value.")
                        .example("map_from_entries(array(('a', 1), ('b', 2)))")
                        .scalar(call -> fromEntries(call, call.argument(0))),
                named("map_concat")
                        .argumentsFrom(0)
                        .doc("Makes one map of the entries of several.")
                        .example("map_concat(map('a', 1), map('b', 2))")
                        .scalar(MapFunctions::concat),
                named("map_entries")
                        .doc("Gives the entries of a map, as an array of structs with the fields key and value.")
                        .example("map_entries(map('a', 1, 'b', 2))")
                        .scalar(MapFunctions::entries),
                named("map_keys")
                        .doc("Gives the keys of a map, as an array.")
                        .example("map_keys(map('a', 1, 'b', 2))")
                        .scalar(call -> part(call, 0)),
                named("map_values")
                        .doc("Gives the values of a map, as an array in the order of its keys.")
                        .example("map_values(map('a', 1, 'b', 2))")
                        .scalar(call -> part(call, 1)));
    }

    static Expression fromArrays(Invocation call) {
        ArrayType keys = CollectionArguments.array(call, 0);
        ArrayType values = CollectionArguments.array(call, 1);
        MapType type = new MapType(keys.element(), values.element(), values.containsNull());
        return Call.of(call.name(), type, new FromArrays(MapMaker.of(type, call)), call.arguments());
    }

    /** The type in which the keys of maps meet. ANSI mode casts no string here, since a key must not fail. */
    static Optional<DataType> commonKey(List<DataType> types, Invocation call) {
        return call.context().ansi()
                ? Coercion.commonTypeWithoutStrings(types, call.context())
                : Coercion.commonType(types, call.context());
    }

    private static Expression fromEntries(Invocation call, Expression entries) {
        if (!(entries.type() instanceof ArrayType(StructType(List<Field> fields), boolean containsNull))
                || fields.size() != 2) {
            throw call.mismatch(0, "an array of structs with two fields");
        }
        MapType type = new MapType(
                fields.getFirst().type(),
                fields.getLast().type(),
                fields.getLast().nullable());
        return Call.of(call.name(), type, new FromEntries(MapMaker.of(type, call), containsNull), entries);
    }

    private static Expression concat(Invocation call) {
        if (call.count() == 0) {
            return new Literal(List.of(), new MapType(STRING, STRING, false));
        }
        List<DataType> types = IntStream.range(0, call.count())
                .<DataType>mapToObj(i -> CollectionArguments.map(call, i))
                .toList();
        List<DataType> keys = types.stream().map(map -> ((MapType) map).key()).toList();
        MapType type = (MapType) commonKey(keys, call)
                .flatMap(key -> Coercion.commonType(types, call.context()))
                .orElseThrow(() -> DATATYPE_MISMATCH
                        .sub("DATA_DIFF_TYPES")
                        .error(
                                "The maps of map_concat have no common type: %s.",
                                types.stream().map(DataType::sql).collect(Collectors.joining(", "))));
        List<Expression> maps = call.arguments().stream()
                .map(map -> Casts.explicit(map, type, call.context()))
                .toList();
        return fromEntries(call, Flattening.concat(new ArrayType(type.entry(), false), maps));
    }

    private static Expression entries(Invocation call) {
        MapType type = call.type(0) == NULL ? new MapType(NULL, NULL, true) : CollectionArguments.map(call, 0);
        return Relabel.as(new ArrayType(type.entry(), false), call.argument(0, type));
    }

    /** Spark declares that both arrays may hold nulls. */
    private static Expression part(Invocation call, int index) {
        Expression part = StructFields.ofEach(entries(call), index);
        return Relabel.as(new ArrayType(((ArrayType) part.type()).element(), true), part);
    }

    private record FromArrays(MapMaker maker) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            boolean[] nulls = Nulls.inAny(arguments);
            ArrayVector keys =
                    Elements.compact((ArrayVector) arguments.column(0).flatten().withNulls(nulls));
            ArrayVector values =
                    Elements.compact((ArrayVector) arguments.column(1).flatten().withNulls(nulls));
            if (!Arrays.equals(keys.offsets(), 0, keys.size() + 1, values.offsets(), 0, keys.size() + 1)) {
                throw DIFFERENT_SIZES.error("A map needs as many keys as values.");
            }
            return maker.make(keys, keys.elements(), values.elements());
        }
    }

    private record FromEntries(MapMaker maker, boolean addsNulls) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            ArrayVector entries = Elements.compact(Flattening.nullIfAnyElement(
                    (ArrayVector) arguments.column(0).flatten()));
            return maker.make(entries, Elements.field(entries, 0), Elements.field(entries, 1));
        }
    }
}
