package dev.mullion.formats.json;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.Mode;
import java.io.Serializable;

/** How JSON records become rows of a schema. */
public record JsonFormat(StructType schema, JsonRules rules, Mode mode, FormatOptions options) implements Serializable {
    /** Whether JSON can give values of the type: the keys of its maps must be strings. */
    public static boolean canRead(DataType type) {
        return switch (type) {
            case StructType struct -> struct.types().stream().allMatch(JsonFormat::canRead);
            case ArrayType array -> canRead(array.element());
            case MapType map -> map.key() == ScalarType.STRING && canRead(map.value());
            default -> true;
        };
    }

    public static void requireReadable(StructType schema) {
        for (Field field : schema.fields()) {
            if (!canRead(field.type())) {
                throw Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE.error(
                        "The column %s has the type %s, but JSON keys are strings.",
                        field.name(), field.type().sql());
            }
        }
    }

    /** The type with NULL allowed at every level, since a record can lack any value. */
    public static DataType nullable(DataType type) {
        return switch (type) {
            case StructType struct ->
                new StructType(struct.fields().stream()
                        .map(field -> new Field(field.name(), nullable(field.type()), true))
                        .toList());
            case ArrayType array -> new ArrayType(nullable(array.element()), true);
            case MapType map -> new MapType(map.key(), nullable(map.value()), true);
            default -> type;
        };
    }
}
