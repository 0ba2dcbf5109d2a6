package dev.mullion.session;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.StructType;

/** A schema as an indented tree. */
public final class SchemaTree {
    private SchemaTree() {}

    /** What {@code printSchema} shows, down to so many levels. */
    public static String of(StructType schema, int levels) {
        StringBuilder text = new StringBuilder("root\n");
        appendParts(text, schema, " |", levels > 0 ? levels : Integer.MAX_VALUE);
        return text.toString();
    }

    private static void appendParts(StringBuilder text, DataType type, String indent, int levels) {
        if (levels == 0) {
            return;
        }
        switch (type) {
            case StructType struct ->
                struct.fields()
                        .forEach(field -> append(
                                text,
                                field.name(),
                                field.type(),
                                " (nullable = " + field.nullable() + ")",
                                indent,
                                levels));
            case ArrayType array ->
                append(
                        text,
                        "element",
                        array.element(),
                        " (containsNull = " + array.containsNull() + ")",
                        indent,
                        levels);
            case MapType map -> {
                append(text, "key", map.key(), "", indent, levels);
                append(
                        text,
                        "value",
                        map.value(),
                        " (valueContainsNull = " + map.valueContainsNull() + ")",
                        indent,
                        levels);
            }
            default -> {}
        }
    }

    private static void append(
            StringBuilder text, String name, DataType type, String nulls, String indent, int levels) {
        text.append(indent)
                .append("-- ")
                .append(ControlCharacters.escaped(name))
                .append(": ")
                .append(typeName(type))
                .append(nulls)
                .append('\n');
        appendParts(text, type, indent + "    |", levels - 1);
    }

    private static String typeName(DataType type) {
        String name = type.simpleName().replaceFirst("<(?s).*", "");
        return switch (name) {
            case "tinyint" -> "byte";
            case "smallint" -> "short";
            case "int" -> "integer";
            case "bigint" -> "long";
            default -> name;
        };
    }
}
