package dev.mullion.columns.type;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A row of named fields. It also serves as the schema of a table. */
public record StructType(List<Field> fields) implements DataType {
    public StructType {
        fields = List.copyOf(fields);
    }

    /** No fields, for {@link #add} to start from. */
    public StructType() {
        this(List.of());
    }

    /** This type with one more field, which may be NULL. */
    public StructType add(String name, DataType type) {
        return add(name, type, true);
    }

    /** This type with one more field. */
    public StructType add(String name, DataType type, boolean nullable) {
        return new StructType(Stream.concat(fields.stream(), Stream.of(new Field(name, type, nullable)))
                .toList());
    }

    /** This type, in which each field may be NULL. What lies inside the fields stays as it is. */
    public StructType withNullableFields() {
        return new StructType(fields.stream()
                .map(field -> new Field(field.name(), field.type(), true))
                .toList());
    }

    /** The number of vectors that hold a row: its own, and those of its fields and of the structs among them. */
    public int width() {
        int width = 1;
        for (Field field : fields) {
            width += field.type() instanceof StructType struct ? struct.width() : 1;
        }
        return width;
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    public List<DataType> types() {
        return fields.stream().map(Field::type).toList();
    }

    @Override
    public Layout layout() {
        return Layout.STRUCT;
    }

    @Override
    public String simpleName() {
        return fields.stream()
                .map(field -> field.name() + ":" + field.type().simpleName())
                .collect(Collectors.joining(",", "struct<", ">"));
    }

    @Override
    public String sql() {
        return fields.stream()
                .map(field -> field.name() + ": " + field.type().sql() + (field.nullable() ? "" : " NOT NULL"))
                .collect(Collectors.joining(", ", "STRUCT<", ">"));
    }

    @Override
    public boolean isOrderable() {
        return fields.stream().allMatch(field -> field.type().isOrderable());
    }
}
