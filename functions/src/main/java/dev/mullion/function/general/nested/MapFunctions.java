package dev.mullion.function.general.nested;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Elements;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Flat;
import dev.mullion.function.kernel.Kernel;
import java.util.Arrays;

/** Makes maps from other collections, and takes them apart. */
final class MapFunctions {
    private static final Condition DIFFERENT_SIZES = new Condition("MAP_KEY_VALUE_DIFF_SIZES", "2201E");

    private MapFunctions() {}

    static Expression fromArrays(Invocation call) {
        ArrayType keys = (ArrayType) call.type(0);
        ArrayType values = (ArrayType) call.type(1);
        MapType type = new MapType(keys.element(), values.element(), values.containsNull());
        return Call.of(call.name(), type, new FromArrays(MapMaker.of(type, call)), call.arguments());
    }

    private record FromArrays(MapMaker maker) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            boolean[] nulls = Flat.nullInAny(arguments);
            ArrayVector keys = Elements.compact((ArrayVector) arguments.column(0).flatten().withNulls(nulls));
            ArrayVector values = Elements.compact((ArrayVector) arguments.column(1).flatten().withNulls(nulls));
            if (!Arrays.equals(keys.offsets(), 0, keys.size() + 1, values.offsets(), 0, keys.size() + 1)) {
                throw DIFFERENT_SIZES.error("A map needs as many keys as values.");
            }
            return maker.make(keys, keys.elements(), values.elements());
        }
    }
}
