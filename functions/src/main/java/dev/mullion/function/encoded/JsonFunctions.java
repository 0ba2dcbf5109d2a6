package dev.mullion.function.encoded;

import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.CorruptRecords;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.Mode;
import dev.mullion.formats.json.JsonEncoder;
import dev.mullion.formats.json.JsonFormat;
import dev.mullion.formats.json.JsonOptions;
import dev.mullion.formats.json.JsonValues;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.BatchLimit;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.List;

/** Converts between JSON text and typed values. */
public final class JsonFunctions {
    private JsonFunctions() {}

    public static List<FunctionDefinition> definitions() {
        return List.of(
                named("to_json")
                        .arguments(1, 2)
                        .doc("Writes a struct, an array, a map or a VARIANT as JSON. A map of options may follow.")
                        .example("to_json(named_struct('id', 7, 'tags', array('new', 'red')))")
                        .naming(Arguments.BY_FIRST)
                        .scalar(JsonFunctions::toJson),
                named("from_json")
                        .arguments(2, 3)
                        .doc(
                                "Reads JSON as a struct, an array, a map or a VARIANT of the given schema, with NULL for what does not fit. A map of options may follow.")
                        .example("from_json('{\"id\": 7, \"day\": \"2024-02-29\"}', 'id INT, day DATE')")
                        .naming(Arguments.BY_FIRST)
                        .scalar(JsonFunctions::fromJson),
                named("schema_of_json")
                        .arguments(1, 2)
                        .doc("Gives the type of a constant JSON text, in the form that from_json takes.")
                        .example("schema_of_json('{\"id\": 7, \"prices\": [1.5, 2]}')")
                        .naming(Arguments.BY_FIRST)
                        .scalar(call -> Arguments.spelled(
                                JsonValues.typeOf(Arguments.example(call, Arguments.TEXT), options(call, 1)))));
    }

    private static FormatOptions options(Invocation call, int index) {
        return JsonOptions.of(Arguments.options(call, index), call.context().settings());
    }

    private static Expression toJson(Invocation call) {
        FormatOptions options = options(call, 1);
        if (call.type(0) == ScalarType.NULL) {
            return new Literal(null, ScalarType.STRING);
        }
        if (!call.type(0).isNested() && call.type(0) != ScalarType.VARIANT) {
            throw invalidSchema(call, call.type(0));
        }
        return Call.of(call.name(), ScalarType.STRING, new ToJson(call.type(0), options), call.argument(0));
    }

    private static Expression fromJson(Invocation call) {
        DataType type = Arguments.schema(call, 1);
        FormatOptions options = options(call, 2);
        if (!type.isNested() && type != ScalarType.VARIANT) {
            throw invalidSchema(call, type);
        }
        if (!JsonFormat.canRead(type)) {
            throw Invocation.DATATYPE_MISMATCH
                    .sub("INVALID_JSON_MAP_KEY_TYPE")
                    .error("JSON cannot be read as %s, because its keys are strings.", type.sql());
        }
        if (type instanceof StructType struct) {
            CorruptRecords.indexIn(struct, options);
        }
        return Call.of(
                call.name(),
                type,
                new FromJson(type, Arguments.mode(call, options), options),
                call.exactly(0, ScalarType.STRING));
    }

    private static MullionException invalidSchema(Invocation call, DataType type) {
        return Invocation.DATATYPE_MISMATCH
                .sub("INVALID_JSON_SCHEMA")
                .error("%s is for a struct, an array, a map or a VARIANT, not for %s.", call.name(), type.sql());
    }

    private record ToJson(DataType type, FormatOptions options) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            return new JsonEncoder(type, options).encode(arguments.column(0), BatchLimit.text(arguments.size()));
        }

        @Override
        public boolean addsNulls() {
            return true;
        }
    }

    private record FromJson(DataType type, Mode mode, FormatOptions options) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            return JsonValues.parse(
                    Arguments.texts(arguments, Arguments.TEXT),
                    type,
                    mode,
                    options,
                    BatchLimit.forRows(arguments.size()));
        }

        @Override
        public boolean addsNulls() {
            return true;
        }
    }
}
