package dev.mullion.formats.parquet.schema;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Adds the columns of one more file to those of the files before it, at every level of nesting. */
public record SchemaMerge(String fileName) {
    public StructType merge(StructType earlier, StructType own) {
        return structs("", earlier, own);
    }

    private StructType structs(String prefix, StructType earlier, StructType own) {
        if (earlier.equals(own)) {
            return earlier;
        }
        Map<String, Field> fields = new LinkedHashMap<>();
        for (StructType struct : List.of(earlier, own)) {
            for (Field field : struct.fields()) {
                fields.merge(
                        field.name().toLowerCase(Locale.ROOT),
                        field,
                        (first, next) ->
                                new Field(first.name(), types(prefix + first.name(), first.type(), next.type()), true));
            }
        }
        return new StructType(List.copyOf(fields.values()));
    }

    private DataType types(String column, DataType earlier, DataType own) {
        if (earlier.equals(own) || own == ScalarType.NULL) {
            return earlier;
        }
        if (earlier == ScalarType.NULL) {
            return own;
        }
        if (earlier instanceof StructType first && own instanceof StructType next) {
            return structs(column + ".", first, next);
        }
        if (earlier instanceof ArrayType first && own instanceof ArrayType next) {
            return new ArrayType(types(column + ".element", first.element(), next.element()), true);
        }
        if (earlier instanceof MapType first && own instanceof MapType next) {
            return new MapType(
                    types(column + ".key", first.key(), next.key()),
                    types(column + ".value", first.value(), next.value()),
                    true);
        }
        if (earlier instanceof DecimalType first && own instanceof DecimalType next && first.scale() == next.scale()) {
            return first.precision() >= next.precision() ? first : next;
        }
        throw new Condition("CANNOT_MERGE_SCHEMAS", "42KD9")
                .error(
                        "The column %s is %s in %s, but %s in the files before it.",
                        column, own.sql(), fileName, earlier.sql())
                .hint("Declare the columns, with a type that holds both.");
    }
}
