package dev.mullion.function.encoded;

import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.json.JsonDocument;
import dev.mullion.formats.json.JsonPath;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Preparer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Takes parts of JSON text without a schema. Text that is not JSON gives NULL. */
public final class JsonQueries {
    private JsonQueries() {}

    public static List<FunctionDefinition> definitions() {
        return List.of(
                named("get_json_object")
                        .arguments(2)
                        .doc("Gives the part of a JSON text at a path of .key, ['key'], [index] and [*] steps after $.")
                        .example("get_json_object('{\"items\": [{\"n\": 1}, {\"n\": 2}]}', '$.items[1].n')")
                        .scalar(call -> Call.of(
                                call.name(),
                                ScalarType.STRING,
                                new Select(),
                                call.exactly(0, ScalarType.STRING),
                                call.exactly(1, ScalarType.STRING))),
                named("json_array_length")
                        .doc("Counts the elements of a JSON array, and gives NULL for any other text.")
                        .example("json_array_length('[1, [2, 3], null]')")
                        .scalar(call ->
                                Call.of(call.name(), ScalarType.INT, new Length(), call.exactly(0, ScalarType.STRING))),
                named("json_object_keys")
                        .doc("Gives the keys of a JSON object in their order, and NULL for any other text.")
                        .example("json_object_keys('{\"id\": 7, \"at\": {\"x\": 1}}')")
                        .scalar(call -> Call.of(
                                call.name(),
                                new ArrayType(ScalarType.STRING, true),
                                new Keys(),
                                call.exactly(0, ScalarType.STRING))),
                named("json_tuple")
                        .argumentsFrom(2)
                        .doc("Gives one row with the values that a JSON object has for the given keys, each as text.")
                        .example("json_tuple('{\"id\": 7, \"name\": \"lamp\"}', 'name', 'id')")
                        .generator(JsonQueries::tuple));
    }

    private static Expression tuple(Invocation call) {
        for (int i = 0; i < call.count(); i++) {
            if (call.type(i) != ScalarType.STRING) {
                throw Invocation.DATATYPE_MISMATCH
                        .sub("NON_STRING_TYPE")
                        .error(
                                "Argument %d of json_tuple must be a STRING, not %s.",
                                i + 1, call.type(i).sql());
            }
        }
        StructType row = new StructType(IntStream.range(0, call.count() - 1)
                .mapToObj(i -> new Field("c" + i, ScalarType.STRING, true))
                .toList());
        return Call.of(call.name(), new ArrayType(row, false), new Tuple(), call.arguments())
                .neverNull();
    }

    private interface Query extends Kernel {
        Vector apply(BytesVector texts, JsonDocument json, Batch arguments);

        @Override
        default Vector apply(Batch arguments, Failures failures) {
            return apply(Arguments.texts(arguments, Arguments.TEXT), new JsonDocument(), arguments);
        }

        @Override
        default boolean addsNulls() {
            return true;
        }
    }

    private record Select() implements Query {
        private static final Preparer<JsonPath> PATHS = new Preparer<>(JsonPath::parse);

        @Override
        public Vector apply(BytesVector texts, JsonDocument json, Batch arguments) {
            Preparer.Column<JsonPath> paths = PATHS.prepare(arguments.column(1), texts.nulls());
            boolean[] skipped = paths.nulls();
            boolean[] nulls = new boolean[texts.size()];
            BytesBuilder parts = new BytesBuilder(texts.size());
            for (int row = 0; row < nulls.length; row++) {
                nulls[row] = (skipped != null && skipped[row])
                        || !json.read(texts, row)
                        || !json.appendSelected(paths.get(row), parts);
                parts.endRow();
            }
            return parts.build(Nulls.ifAny(nulls, nulls.length));
        }
    }

    private record Length() implements Query {
        @Override
        public Vector apply(BytesVector texts, JsonDocument json, Batch arguments) {
            int[] lengths = new int[texts.size()];
            boolean[] nulls = new boolean[texts.size()];
            for (int row = 0; row < nulls.length; row++) {
                int length = json.read(texts, row) ? json.arrayLength() : -1;
                lengths[row] = Math.max(length, 0);
                nulls[row] = length < 0;
            }
            return new IntVector(nulls.length, lengths, Nulls.ifAny(nulls, nulls.length));
        }
    }

    private record Keys() implements Query {
        @Override
        public Vector apply(BytesVector texts, JsonDocument json, Batch arguments) {
            BytesBuilder keys = new BytesBuilder(texts.size());
            int[] offsets = new int[texts.size() + 1];
            boolean[] nulls = new boolean[texts.size()];
            for (int row = 0; row < nulls.length; row++) {
                nulls[row] = !json.read(texts, row) || !json.isObject();
                if (!nulls[row]) {
                    json.addKeys(keys);
                }
                offsets[row + 1] = keys.size();
            }
            return new ArrayVector(nulls.length, keys.build(null), offsets, Nulls.ifAny(nulls, nulls.length));
        }
    }

    private record Tuple() implements Query {
        @Override
        public Vector apply(BytesVector texts, JsonDocument json, Batch arguments) {
            int size = texts.size();
            int width = arguments.width() - 1;
            BytesVector[] names = new BytesVector[width];
            BytesBuilder[] values = new BytesBuilder[width];
            Arrays.setAll(names, i -> (BytesVector) arguments.column(i + 1).flatten());
            Arrays.setAll(values, i -> new BytesBuilder(size));
            boolean[][] nulls = new boolean[width][size];
            for (int row = 0; row < size; row++) {
                boolean isObject = json.read(texts, row) && json.isObject();
                for (int i = 0; i < width; i++) {
                    nulls[i][row] =
                            !isObject || names[i].isNull(row) || !json.appendField(names[i].get(row), values[i]);
                    values[i].endRow();
                }
            }
            List<BytesVector> fields = IntStream.range(0, width)
                    .mapToObj(i -> values[i].build(Nulls.ifAny(nulls[i], size)))
                    .toList();
            return new ArrayVector(size, new StructVector(size, fields, null), Rows.range(0, size + 1), null);
        }
    }
}
