package dev.mullion;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.StructType;
import java.util.stream.Collectors;

/** Types as text. */
final class TypeText {
    private TypeText() {}

    /** SQL that gives the type again, whatever its fields are named. */
    static String ddl(DataType type) {
        return switch (type) {
            case ArrayType array -> "ARRAY<" + ddl(array.element()) + ">";
            case MapType map -> "MAP<" + ddl(map.key()) + ", " + ddl(map.value()) + ">";
            case StructType struct ->
                struct.fields().stream()
                        .map(field -> "`" + field.name().replace("`", "``") + "`: " + ddl(field.type()))
                        .collect(Collectors.joining(", ", "STRUCT<", ">"));
            default -> type.sql();
        };
    }

    /** What {@code printSchema} shows, down to so many levels. */
    static String tree(StructType schema, int levels) {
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
                .append(ShowText.escaped(name))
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
