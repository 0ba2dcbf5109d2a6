package dev.mullion.planner.catalog;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.StructType;
import java.util.stream.Collectors;

/** Writes a type as SQL that gives it again, whatever its fields are named. All that it nests may then be NULL. */
public final class TypeSql {
    private TypeSql() {}

    public static String of(DataType type) {
        return switch (type) {
            case ArrayType array -> "ARRAY<" + of(array.element()) + ">";
            case MapType map -> "MAP<" + of(map.key()) + ", " + of(map.value()) + ">";
            case StructType struct ->
                struct.fields().stream()
                        .map(field -> QualifiedName.quoted(field.name()) + ": " + of(field.type()))
                        .collect(Collectors.joining(", ", "STRUCT<", ">"));
            default -> type.sql();
        };
    }
}
