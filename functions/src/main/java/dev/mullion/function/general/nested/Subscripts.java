package dev.mullion.function.general.nested;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.NULL;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.cast.Coercion;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Elements;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.List;

/** Reads one element of an array, or one value of a map. */
final class Subscripts {
    private static final Condition INVALID_BASE = new Condition("INVALID_EXTRACT_BASE_FIELD_TYPE", "42000");
    private static final Condition INVALID_INDEX = new Condition("INVALID_ARRAY_INDEX", "22003");
    private static final Condition INVALID_POSITION = new Condition("INVALID_ARRAY_INDEX_IN_ELEMENT_AT", "22003");
    private static final Condition INVALID_INDEX_OF_ZERO = new Condition("INVALID_INDEX_OF_ZERO", "22003");

    private Subscripts() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("getitem")
                        .arguments(2)
                        .doc("Gives the element of an array at an index from 0, or the value of a map for a key.")
                        .example("array(10, 20)[1]")
                        .naming((name, arguments) -> arguments.get(0) + "[" + arguments.get(1) + "]")
                        .scalar(Subscripts::getItem),
                named("element_at")
                        .arguments(2)
                        .doc(
                                "Gives the value of a map for a key, or an element of an array, where 1 is the first and -1 the last.")
                        .example("element_at(array(10, 20), -1)")
                        .scalar(Subscripts::elementAt));
    }

    private static Expression getItem(Invocation call) {
        if (call.type(0) instanceof MapType map) {
            return valueOf(call, call.argument(0), map.key());
        }
        if (!(call.type(0) instanceof ArrayType)) {
            throw INVALID_BASE.error(
                    "Only an array, a map or a struct has parts to read, not %s.",
                    call.type(0).sql());
        }
        if (!call.type(1).isIntegral() && call.type(1) != NULL) {
            throw call.mismatch(1, "an integer");
        }
        return elementOf(call, false);
    }

    private static Expression elementAt(Invocation call) {
        if (call.type(0) instanceof MapType map) {
            DataType key = Coercion.tightestType(map.key(), call.type(1), call.context())
                    .orElseThrow(() -> call.mismatch(1, map.key().sql()));
            return valueOf(
                    call,
                    Casts.explicit(
                            call.argument(0), new MapType(key, map.value(), map.valueContainsNull()), call.context()),
                    key);
        }
        if (!(call.type(0) instanceof ArrayType)) {
            throw call.mismatch(0, "an array or a map");
        }
        if (!call.type(1).isIntegral() || call.type(1) == BIGINT) {
            throw call.mismatch(1, "INT");
        }
        return elementOf(call, true);
    }

    private static Expression valueOf(Invocation call, Expression map, DataType key) {
        DataType type = ((MapType) map.type()).value();
        return Call.of(call.name(), type, new MapValue(type), map, call.argument(1, key));
    }

    private static Expression elementOf(Invocation call, boolean fromOne) {
        DataType type = ((ArrayType) call.type(0)).element();
        Kernel kernel = new ArrayElement(type, fromOne, call.context().ansi());
        return Call.of(call.name(), type, kernel, call.argument(0), call.argument(1, BIGINT));
    }

    private record ArrayElement(DataType type, boolean fromOne, boolean checked) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            ArrayVector arrays = (ArrayVector) arguments.column(0).flatten();
            LongVector indexes = (LongVector) arguments.column(1).flatten();
            int[] offsets = arrays.offsets();
            int[] positions = new int[arguments.size()];
            for (int row = 0; row < positions.length; row++) {
                boolean isNull = arrays.isNull(row) || indexes.isNull(row);
                positions[row] =
                        isNull ? -1 : position(indexes.values()[row], offsets[row], offsets[row + 1] - offsets[row]);
            }
            return Vectors.takeOrNull(arrays.elements(), type, positions, positions.length);
        }

        @Override
        public boolean addsNulls() {
            return true;
        }

        private int position(long index, int start, int length) {
            if (fromOne && index == 0) {
                throw INVALID_INDEX_OF_ZERO.error("There is no element 0. The first is 1 and the last is -1.");
            }
            long offset = !fromOne ? index : index > 0 ? index - 1 : length + index;
            if (offset >= 0 && offset < length) {
                return start + (int) offset;
            }
            if (checked) {
                throw (fromOne ? INVALID_POSITION : INVALID_INDEX)
                        .error(
                                "The index %d is outside an array of size %d. The first index is %d.",
                                index, length, fromOne ? 1 : 0);
            }
            return -1;
        }
    }

    private record MapValue(DataType type) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            ArrayVector maps =
                    Elements.compact((ArrayVector) arguments.column(0).flatten());
            StructVector entries = (StructVector) maps.elements();
            int[] positions = Matches.first(maps, entries.field(0), arguments.column(1), failures);
            return Vectors.takeOrNull(entries.field(1), type, positions, positions.length);
        }

        @Override
        public boolean addsNulls() {
            return true;
        }
    }
}
