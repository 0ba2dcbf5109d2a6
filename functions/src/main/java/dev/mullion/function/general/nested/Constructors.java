package dev.mullion.function.general.nested;

import static dev.mullion.columns.type.ScalarType.NULL;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.function.cast.Casts.DATATYPE_MISMATCH;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import dev.mullion.function.cast.Coercion;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Structs;
import dev.mullion.function.general.condition.CommonType;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes structs, arrays and maps. */
public final class Constructors {
    private Constructors() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("struct")
                        .argumentsFrom(0)
                        .doc("Makes a struct. A field has the name of its column, or else col1, col2 and so on.")
                        .example("struct(1, 'a')")
                        .scalar(Constructors::struct),
                named("named_struct")
                        .argumentsFrom(0)
                        .doc("Makes a struct from names and values in turn.")
                        .example("named_struct('id', 1, 'tag', 'a')")
                        .scalar(Constructors::namedStruct),
                named("array")
                        .argumentsFrom(0)
                        .doc("Makes an array of values that have a common type.")
                        .example("array(1, 2.5)")
                        .scalar(Constructors::array),
                named("map")
                        .argumentsFrom(0)
                        .doc("Makes a map from keys and values in turn.")
                        .example("map('a', 1, 'b', 2)")
                        .scalar(Constructors::map));
    }

    /** {@code concat} of arguments that are all arrays. */
    public static Expression concatArrays(Invocation call) {
        List<Expression> arrays = CommonType.cast(call, call.arguments());
        return Flattening.concat(arrays.getFirst().type(), arrays);
    }

    private static Expression struct(Invocation call) {
        List<String> names = IntStream.range(0, call.count())
                .mapToObj(i -> call.argument(i) instanceof Column column ? column.name() : "col" + (i + 1))
                .toList();
        return Structs.make(names, call.arguments());
    }

    private static Expression namedStruct(Invocation call) {
        if (call.count() % 2 == 1) {
            throw call.wrongCount();
        }
        List<String> names = new ArrayList<>();
        List<Expression> values = new ArrayList<>();
        for (int i = 0; i < call.count(); i += 2) {
            if (call.type(i) != STRING || !(call.constant(i, STRING) instanceof String name)) {
                throw call.mismatch(i, "a field's name");
            }
            names.add(name);
            values.add(call.argument(i + 1));
        }
        return Structs.make(names, values);
    }

    public static Expression array(Invocation call) {
        if (call.count() == 0) {
            return new Literal(List.of(), new ArrayType(NULL, false));
        }
        List<Expression> elements = CommonType.cast(call, call.arguments());
        DataType type =
                new ArrayType(elements.getFirst().type(), elements.stream().anyMatch(Expression::nullable));
        return Call.of("array", type, new MakeArrays(), elements).neverNull();
    }

    private static Expression map(Invocation call) {
        if (call.count() % 2 == 1) {
            throw call.wrongCount();
        }
        Expression keys = everyOther(call, 0, "CREATE_MAP_KEY_DIFF_TYPES");
        Expression values = everyOther(call, 1, "CREATE_MAP_VALUE_DIFF_TYPES");
        return MapFunctions.fromArrays(new Invocation(call.name(), List.of(keys, values), call.context()));
    }

    private static Expression everyOther(Invocation call, int first, String mismatch) {
        List<Expression> values = IntStream.range(0, call.count() / 2)
                .mapToObj(i -> call.argument(2 * i + first))
                .toList();
        List<DataType> types = values.stream().map(Expression::type).distinct().toList();
        if (Coercion.commonType(types, call.context()).isEmpty()) {
            throw DATATYPE_MISMATCH
                    .sub(mismatch)
                    .error(
                            "The %s of map have no common type: %s.",
                            first == 0 ? "keys" : "values",
                            types.stream().map(DataType::sql).collect(Collectors.joining(", ")));
        }
        return array(new Invocation(call.name(), values, call.context()));
    }

    /** For each row, the array of its arguments. */
    static ArrayVector arraysOf(Batch arguments) {
        int size = arguments.size();
        int width = arguments.width();
        Vector all = Vectors.concat(List.of(arguments.columns()));
        int[] positions = new int[all.size()];
        int[] offsets = new int[size + 1];
        for (int row = 0; row < size; row++) {
            for (int column = 0; column < width; column++) {
                positions[row * width + column] = column * size + row;
            }
            offsets[row + 1] = (row + 1) * width;
        }
        return new ArrayVector(size, all.take(positions, positions.length), offsets, null);
    }

    private record MakeArrays() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            return arraysOf(arguments);
        }
    }
}
