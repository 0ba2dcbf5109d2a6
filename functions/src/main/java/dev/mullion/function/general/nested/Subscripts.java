package dev.mullion.function.general.nested;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.NULL;
import static dev.mullion.function.definition.FunctionDefinition.named;
import static dev.mullion.function.kernel.FunctionConditions.INVALID_INDEX_OF_ZERO;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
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
    private static final Condition INVALID_POSITION = new Condition("INVALID_ARRAY_INDEX_IN_ELEMENT_AT", "22003");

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
                        .scalar(call -> elementAt(call, call.context().ansi())),
                named("try_element_at")
                        .arguments(2)
                        .doc("As element_at, but a position outside the array gives NULL in either ANSI mode.")
                        .example("try_element_at(array(10, 20), 3)")
                        .scalar(call -> elementAt(call, false)),
                named("get")
                        .arguments(2)
                        .doc("Gives the element of an array at an index from 0, or NULL if there is none.")
                        .example("get(array(10, 20), 2)")
                        .scalar(call -> elementOf(call, call.argument(1, INT), false, false)));
    }

    static MullionException positionZero() {
        return INVALID_INDEX_OF_ZERO.error("There is no element 0. The first is 1 and the last is -1.");
    }

    private static Expression getItem(Invocation call) {
        if (call.type(0) instanceof MapType map) {
            return valueOf(call, call.argument(0), map.key());
        }
        if (!(call.type(0) instanceof ArrayType)) {
            throw Condition.INVALID_EXTRACT_BASE_FIELD_TYPE.error(
                    "Only an array, a map or a struct has parts to read, not %s.",
                    call.type(0).sql());
        }
        if (!call.type(1).isIntegral() && call.type(1) != NULL) {
            throw call.mismatch(1, "an integer");
        }
        return elementOf(call, call.argument(1), false, call.context().ansi());
    }

    private static Expression elementAt(Invocation call, boolean checked) {
        if (call.type(0) instanceof MapType map) {
            DataType key = Coercion.tightestType(map.key(), call.type(1), CollectionArguments.typeRules(call))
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
        return elementOf(call, CollectionArguments.position(call, 1), true, checked);
    }

    private static Expression valueOf(Invocation call, Expression map, DataType key) {
        MapType type = (MapType) map.type();
        return Call.of(call.name(), type.value(), new MapValue(type), map, call.argument(1, key));
    }

    private static Expression elementOf(Invocation call, Expression index, boolean fromOne, boolean checked) {
        DataType type = CollectionArguments.array(call, 0).element();
        Kernel kernel = new ArrayElement(type, fromOne, checked);
        return Call.of(call.name(), type, kernel, call.argument(0), Casts.explicit(index, BIGINT, call.context()));
    }

    private record ArrayElement(DataType type, boolean fromOne, boolean checked) implements Spans.Reader {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            Spans arrays = Spans.of(arguments.column(0));
            LongVector indexes = (LongVector) arguments.column(1).flatten();
            int[] positions = new int[arguments.size()];
            for (int row = 0; row < positions.length; row++) {
                boolean isNull = arrays.isNull(row) || indexes.isNull(row);
                positions[row] = isNull ? -1 : position(indexes.values()[row], arrays.start(row), arrays.length(row));
            }
            return Vectors.takeOrNull(arrays.elements(), type, positions, positions.length);
        }

        @Override
        public boolean addsNulls() {
            return true;
        }

        private int position(long index, int start, int length) {
            if (fromOne && index == 0) {
                throw positionZero();
            }
            long offset = !fromOne ? index : index > 0 ? index - 1 : length + index;
            if (offset >= 0 && offset < length) {
                return start + (int) offset;
            }
            if (checked) {
                throw (fromOne ? INVALID_POSITION : Condition.INVALID_ARRAY_INDEX)
                        .error(
                                "The index %d is outside an array of size %d. The first index is %d.",
                                index, length, fromOne ? 1 : 0);
            }
            return -1;
        }
    }

    private record MapValue(MapType type) implements Spans.Reader {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            Matches matches = Matches.find(arguments, type, failures);
            Vector values = Elements.field(matches.arrays().stored(), 1);
            return Vectors.takeOrNull(values, type.value(), matches.positions(), arguments.size());
        }

        @Override
        public boolean addsNulls() {
            return true;
        }
    }
}
