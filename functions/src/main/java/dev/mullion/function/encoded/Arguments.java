package dev.mullion.function.encoded;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.Backquotes;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.Mode;
import dev.mullion.formats.SizeLimit;
import dev.mullion.formats.json.JsonFormat;
import dev.mullion.formats.json.SchemaJson;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Literal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Binds the arguments that the functions of this package have in common. */
final class Arguments {
    static final Condition INVALID_SCHEMA = new Condition("INVALID_SCHEMA", "42K07");

    /** Spark leaves the schema and the options out of a column's name. */
    static final Naming BY_FIRST = (name, arguments) -> Naming.CALL.of(name, arguments.subList(0, 1));

    /** While it is parsed, a text is in memory several times over. */
    static final SizeLimit TEXT = new SizeLimit(1 << 30, 16);

    /** The copies of XML are Java's strings, which may take two bytes for one. */
    static final SizeLimit XML_TEXT = new SizeLimit(512 << 20, 32);

    private Arguments() {}

    /** The first argument, which is to be parsed. */
    static BytesVector texts(Batch arguments, SizeLimit limit) {
        BytesVector texts = (BytesVector) arguments.column(0).flatten();
        if (texts.data().length > limit.bytes()) {
            for (int row = 0; row < texts.size(); row++) {
                requireParsable(texts.isNull(row) ? 0 : texts.get(row).length(), limit);
            }
        }
        return texts;
    }

    private static void requireParsable(int length, SizeLimit limit) {
        if (length > limit.bytes()) {
            throw Condition.LIMIT_EXCEEDED.error(
                    "A text of %,d bytes cannot be parsed, because the limit is %s.", length, limit);
        }
    }

    /** The constant example of which a schema is wanted. */
    static String example(Invocation call, SizeLimit limit) {
        call.exactly(0, ScalarType.STRING);
        if (call.constant(0, ScalarType.STRING) instanceof String example) {
            requireParsable(example.length(), limit);
            return example;
        }
        throw Invocation.DATATYPE_MISMATCH.sub("UNEXPECTED_NULL").error("The argument of %s is NULL.", call.name());
    }

    /** The type that an argument spells, in SQL or in JSON. */
    static DataType schema(Invocation call, int index) {
        if (call.type(index) == ScalarType.STRING
                && call.argument(index).columns().isEmpty()
                && call.constant(index, ScalarType.STRING) instanceof String text) {
            return JsonFormat.nullable(call.typeParser().apply(SchemaJson.toSql(text)));
        }
        throw INVALID_SCHEMA
                .sub("NON_STRING_LITERAL")
                .error("The schema of %s must be a constant string, such as 'id INT, name STRING'.", call.name());
    }

    /** The options at a position, where there may be no argument. */
    static Map<String, String> options(Invocation call, int index) {
        Map<String, String> options = new HashMap<>();
        if (index == call.count()) {
            return options;
        }
        if (!(call.type(index) instanceof MapType map)
                || !call.argument(index).columns().isEmpty()
                || !(call.constant(index, map) instanceof List<?> entries)) {
            throw Condition.INVALID_OPTIONS
                    .sub("NON_MAP_FUNCTION")
                    .error("The options of %s must be a constant map, such as map('timeZone', 'UTC').", call.name());
        }
        if (map.key() != ScalarType.STRING || map.value() != ScalarType.STRING) {
            throw Condition.INVALID_OPTIONS
                    .sub("NON_STRING_TYPE")
                    .error("The options of %s must be a MAP<STRING, STRING>, not a %s.", call.name(), map.sql());
        }
        for (Object entry : entries) {
            if (entry instanceof List<?> pair && pair.getLast() instanceof String value) {
                options.put(String.valueOf(pair.getFirst()).toLowerCase(Locale.ROOT), value);
            }
        }
        return options;
    }

    /** A function cannot leave a row out. */
    static Mode mode(Invocation call, FormatOptions options) {
        Mode mode = options.mode(Mode.PERMISSIVE);
        if (mode == Mode.DROPMALFORMED) {
            throw new Condition("PARSE_MODE_UNSUPPORTED", "42601")
                    .error("The mode of %s must be PERMISSIVE or FAILFAST.", call.name());
        }
        return mode;
    }

    /** The type in SQL, with quotes around the names that need them. */
    static Literal spelled(DataType type) {
        return Literal.of(sql(type));
    }

    private static String sql(DataType type) {
        return switch (type) {
            case ArrayType array -> "ARRAY<" + sql(array.element()) + ">";
            case StructType struct ->
                struct.fields().stream()
                        .map(field -> Backquotes.ifNeeded(field.name()) + ": " + sql(field.type()))
                        .collect(Collectors.joining(", ", "STRUCT<", ">"));
            default -> type.sql();
        };
    }
}
