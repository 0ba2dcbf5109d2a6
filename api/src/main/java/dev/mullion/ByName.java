package dev.mullion;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Lines up the columns of two DataFrames, and the fields of their structs, by name. */
record ByName(boolean caseSensitive, boolean allowMissing) {
    DataFrame union(DataFrame left, DataFrame right) {
        StructType shape = merged(left.schema(), right.schema());
        return arranged(left, shape).standingFor(left).union(arranged(right, shape));
    }

    DataFrame conformed(DataFrame frame, StructType schema) {
        checkFits(frame.schema(), schema, "");
        Iterator<Field> wanted = schema.fields().iterator();
        return frame.select(
                fields(Reshaping.eachColumn(frame, (column, field) -> column)::get, frame.schema(), schema).stream()
                        .map(column -> column.cast(wanted.next().type()))
                        .toList());
    }

    private void checkFits(DataType own, DataType wanted, String path) {
        if (own instanceof StructType from && wanted instanceof StructType to) {
            Map<String, Integer> positions = positions(from);
            for (Field field : to.fields()) {
                Integer position = positions.get(fold(field.name()));
                String name = path.isEmpty() ? field.name() : path + "." + field.name();
                if (!field.nullable()
                        && (position == null || from.fields().get(position).nullable())) {
                    throw new Condition(position == null ? "UNRESOLVED_COLUMN" : "NULLABLE_COLUMN_OR_FIELD", "42000")
                            .error("%s is missing or can be NULL, which the schema does not allow.", name);
                }
                if (position != null) {
                    checkFits(from.fields().get(position).type(), field.type(), name);
                }
            }
        } else if (own instanceof ArrayType from && wanted instanceof ArrayType to) {
            checkFits(from.element(), to.element(), path);
        } else if (own == ScalarType.STRING && wanted != ScalarType.STRING) {
            throw new Condition("INVALID_COLUMN_OR_FIELD_DATA_TYPE", "42000")
                    .error("%s is a STRING, not %s.", path, wanted.sql())
                    .hint("Cast it first.");
        }
    }

    private DataFrame arranged(DataFrame frame, StructType shape) {
        List<Column> columns = Reshaping.eachColumn(frame, (column, field) -> column);
        return frame.select(fields(columns::get, frame.schema(), shape));
    }

    /** The names and their order. The union itself widens the types. */
    private StructType merged(StructType left, StructType right) {
        Map<String, Integer> ofRight = positions(right);
        List<Field> fields = new ArrayList<>();
        for (Field field : left.fields()) {
            Integer partner = ofRight.remove(fold(field.name()));
            fields.add(
                    partner == null
                            ? lacking(field, right)
                            : new Field(
                                    field.name(),
                                    merged(
                                            field.type(),
                                            right.fields().get(partner).type()),
                                    true));
        }
        ofRight.values().forEach(position -> fields.add(lacking(right.fields().get(position), left)));
        return new StructType(fields);
    }

    private DataType merged(DataType left, DataType right) {
        if (left instanceof ArrayType first && right instanceof ArrayType second) {
            return new ArrayType(merged(first.element(), second.element()), true);
        }
        return left instanceof StructType first && right instanceof StructType second ? merged(first, second) : left;
    }

    private Field lacking(Field field, StructType side) {
        if (!allowMissing) {
            throw Reshaping.notAmong(field.name(), side)
                    .hint("unionByName(other, true) fills a missing column with NULL.");
        }
        return field;
    }

    private List<Column> fields(IntFunction<Column> values, StructType own, StructType shape) {
        Map<String, Integer> positions = positions(own);
        List<Column> columns = new ArrayList<>();
        for (Field field : shape.fields()) {
            Integer position = positions.get(fold(field.name()));
            Column value = position == null
                    ? functions.lit(null).cast(field.type())
                    : arranged(
                            values.apply(position), own.fields().get(position).type(), field.type());
            columns.add(value.as(field.name()));
        }
        return columns;
    }

    private Column arranged(Column value, DataType own, DataType shape) {
        if (own.simpleName().equals(shape.simpleName())) {
            return value;
        }
        if (own instanceof StructType struct && shape instanceof StructType wanted) {
            List<Column> fields =
                    fields(i -> value.getField(struct.fields().get(i).name()), struct, wanted);
            return functions.when(value.isNotNull(), Syntax.call("struct", fields.toArray()));
        }
        return own instanceof ArrayType array && shape instanceof ArrayType wanted
                ? functions.transform(value, element -> arranged(element, array.element(), wanted.element()))
                : value;
    }

    private Map<String, Integer> positions(StructType type) {
        Map<String, Integer> positions = new LinkedHashMap<>();
        for (String name : type.names()) {
            if (positions.put(fold(name), positions.size()) != null) {
                throw Condition.COLUMN_ALREADY_EXISTS.error("Two columns are named %s.", name);
            }
        }
        return positions;
    }

    private String fold(String name) {
        return Reshaping.fold(caseSensitive, name);
    }
}
