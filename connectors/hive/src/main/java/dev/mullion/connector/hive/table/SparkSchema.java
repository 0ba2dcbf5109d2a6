package dev.mullion.connector.hive.table;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.formats.json.SchemaJson;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.planner.syntax.CatalogColumn;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The columns as Spark keeps them among a table's parameters, in JSON. Unlike Hive's own, they keep their letter case. */
final class SparkSchema {
    private static final String PART = Parameters.SCHEMA + ".part.";
    private static final String DEFAULT = "CURRENT_DEFAULT";
    private static final String DECLARED_TEXT_TYPE = "__CHAR_VARCHAR_TYPE_STRING";
    /** Spark's limit, which is that of a parameter's value in older metastores. */
    private static final int PART_LENGTH = 4000;

    private static final Map<DataType, String> OWN_NAMES = Map.of(
            ScalarType.TINYINT,
            "byte",
            ScalarType.SMALLINT,
            "short",
            ScalarType.INT,
            "integer",
            ScalarType.BIGINT,
            "long");

    private SparkSchema() {}

    /** Empty if the table has none. */
    static List<CatalogColumn> read(Map<String, String> parameters) {
        return fields(parameters).stream().map(SparkSchema::column).toList();
    }

    /** A column that is there already stays as it is written, with all that Spark has noted on it. */
    static void write(List<CatalogColumn> columns, Map<String, String> parameters) {
        Map<CatalogColumn, Map<?, ?>> old = new HashMap<>();
        fields(parameters).forEach(field -> old.put(column(field), field));
        String json = toJson(struct(columns.stream()
                .<Map<?, ?>>map(column -> old.getOrDefault(column, field(column)))
                .toList()));
        parameters.keySet().removeIf(key -> key.equals(Parameters.SCHEMA) || key.startsWith(PART));
        List<String> parts = new ArrayList<>();
        for (int start = 0, end; start < json.length(); start = end) {
            end = Math.min(json.length(), start + PART_LENGTH);
            // Half of a character would not survive being sent as UTF-8.
            end -= Character.isHighSurrogate(json.charAt(end - 1)) ? 1 : 0;
            parts.add(json.substring(start, end));
        }
        Parameters.putList(parameters, Parameters.SCHEMA + ".numParts", PART, parts);
    }

    /** What Spark has noted on a column that changes the meaning of its values, such as "a collation for name". */
    static Optional<String> unsupportedNote(Map<String, String> parameters) {
        for (Map<?, ?> field : fields(parameters)) {
            if (toJson(field).contains("\"__COLLATIONS\":")) {
                return Optional.of("a collation for the column " + field.get("name"));
            }
            if (metadata(field).get("EXISTS_DEFAULT") instanceof String value
                    && !value.matches("(?is)NULL|CAST\\(NULL AS .*")) {
                return Optional.of(
                        "a default of Spark's for the rows that were written without the column " + field.get("name"));
            }
        }
        return Optional.empty();
    }

    private static List<Map<?, ?>> fields(Map<String, String> parameters) {
        String json = parameters.getOrDefault(Parameters.SCHEMA, String.join("", Parameters.list(parameters, PART)));
        try {
            return !json.isEmpty() && JSON.std.mapFrom(json).get("fields") instanceof List<?> fields
                    ? fields.stream().<Map<?, ?>>map(field -> (Map<?, ?>) field).toList()
                    : List.of();
        } catch (IOException e) {
            throw new IllegalArgumentException("its parameter " + Parameters.SCHEMA + " is not JSON", e);
        }
    }

    private static CatalogColumn column(Map<?, ?> field) {
        Map<?, ?> metadata = metadata(field);
        String type = field.get("type") instanceof Map<?, ?> nested
                ? SchemaJson.toSql(toJson(nested))
                : String.valueOf(field.get("type"));
        return new CatalogColumn(
                String.valueOf(field.get("name")),
                SqlParser.parseType(type),
                !Boolean.FALSE.equals(field.get("nullable")),
                (String) metadata.get(Parameters.COMMENT),
                HiveColumns.lengthOf(metadata.get(DECLARED_TEXT_TYPE) instanceof String declared ? declared : type),
                (String) metadata.get(DEFAULT));
    }

    private static Map<?, ?> metadata(Map<?, ?> field) {
        return field.get("metadata") instanceof Map<?, ?> metadata ? metadata : Map.of();
    }

    private static Map<?, ?> field(CatalogColumn column) {
        Map<String, @Nullable String> metadata = new LinkedHashMap<>();
        metadata.put(Parameters.COMMENT, column.comment());
        metadata.put(DEFAULT, column.defaultValue());
        metadata.put(DECLARED_TEXT_TYPE, column.length() == null ? null : column.typeName());
        metadata.values().removeIf(value -> value == null);
        return Map.of(
                "name",
                column.name(),
                "type",
                type(column.type()),
                "nullable",
                column.nullable(),
                "metadata",
                metadata);
    }

    private static Object type(DataType type) {
        return switch (type) {
            case ArrayType array -> Map.of("type", "array", "elementType", type(array.element()), "containsNull", true);
            case MapType map ->
                Map.of(
                        "type",
                        "map",
                        "keyType",
                        type(map.key()),
                        "valueType",
                        type(map.value()),
                        "valueContainsNull",
                        true);
            case StructType struct ->
                struct(struct.fields().stream()
                        .<Map<?, ?>>map(part -> field(new CatalogColumn(part.name(), part.type(), null)))
                        .toList());
            default -> OWN_NAMES.getOrDefault(type, type.simpleName());
        };
    }

    private static Map<?, ?> struct(List<Map<?, ?>> fields) {
        return Map.of("type", "struct", "fields", fields);
    }

    private static String toJson(Map<?, ?> value) {
        try {
            return JSON.std.asString(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
