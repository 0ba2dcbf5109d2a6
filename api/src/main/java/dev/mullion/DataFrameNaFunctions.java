package dev.mullion;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.planner.syntax.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Drops, fills and replaces values. A missing value is NULL or NaN. Without column names, a method takes all. */
public final class DataFrameNaFunctions {
    private final DataFrame frame;

    DataFrameNaFunctions(DataFrame frame) {
        this.frame = frame;
    }

    /** The rows that miss no value. */
    public DataFrame drop() {
        return drop("any");
    }

    /** The rows that miss no value in these columns. */
    public DataFrame drop(String[] columns) {
        return drop("any", columns);
    }

    /** Without the rows that miss {@code "any"} or {@code "all"} of these columns' values. */
    public DataFrame drop(String how, String... columns) {
        List<Column> present = presence(columns);
        return switch (how.toLowerCase(Locale.ROOT)) {
            case "any" -> frame.filter(present.stream().reduce(functions.lit(true), Column::and));
            case "all" -> frame.filter(present.stream().reduce(functions.lit(false), Column::or));
            default -> throw Condition.INVALID_PARAMETER_VALUE.error("how must be 'any' or 'all', not '%s'.", how);
        };
    }

    /** The rows that have at least so many of these columns' values. */
    public DataFrame drop(int atLeast, String... columns) {
        return frame.filter(countTrue(presence(columns)).geq(atLeast));
    }

    /** Adds halves, since a chain over thousands of columns would be nested too deeply. */
    private static Column countTrue(List<Column> tests) {
        int half = tests.size() / 2;
        if (half == 0) {
            return tests.isEmpty() ? functions.lit(0) : tests.getFirst().cast(ScalarType.INT);
        }
        return countTrue(tests.subList(0, half)).plus(countTrue(tests.subList(half, tests.size())));
    }

    private List<Column> presence(String[] names) {
        DataFrame chosen = names.length == 0 ? frame : frame.select(Syntax.columns(names));
        Iterator<DataType> types = chosen.schema().types().iterator();
        List<Column> columns =
                names.length == 0 ? Reshaping.eachColumn(frame, (column, field) -> column) : Syntax.columns(names);
        return columns.stream()
                .map(column -> withoutNan(column, types.next()).isNotNull())
                .toList();
    }

    static Column withoutNan(Column value, DataType type) {
        return type == ScalarType.DOUBLE || type == ScalarType.FLOAT
                ? functions.when(Syntax.call("not", value.isNaN()), value)
                : value;
    }

    /** With a number, a string or a boolean in the place of each missing value, in those of these columns that are of its kind. */
    public DataFrame fill(Object value, String... columns) {
        Predicate<DataType> fits = kindOf(value);
        Predicate<Column> chosen = among(columns);
        return changed((column, type) -> chosen.test(column) && fits.test(type) ? filled(column, type, value) : column);
    }

    /** With a value for each column in the place of its missing ones. It is cast to the column's type. */
    public DataFrame fill(Map<String, ?> valueByColumn) {
        Map<Column, Object> values = new HashMap<>();
        valueByColumn.forEach((name, value) -> values.put(own(name), value));
        return changed(
                (column, type) -> values.containsKey(column) ? filled(column, type, values.get(column)) : column);
    }

    private static Column filled(Column column, DataType type, Object value) {
        return Syntax.call(
                "coalesce", withoutNan(column, type), functions.lit(value).cast(type));
    }

    /** With each key's value in its place, in one column or in all for {@code "*"}. */
    public DataFrame replace(String column, Map<?, ?> replacements) {
        return replace(column.equals("*") ? new String[0] : new String[] {column}, replacements);
    }

    /** With each key's value in its place, in those of these columns that are of the keys' kind. */
    public DataFrame replace(String[] columns, Map<?, ?> replacements) {
        Predicate<Column> chosen = among(columns);
        return changed((column, type) -> {
            List<Expr.Branch> branches = new ArrayList<>();
            replacements.forEach((old, value) -> {
                if (chosen.test(column) && kindOf(old).test(type)) {
                    branches.add(new Expr.Branch(
                            column.equalTo(old).expr, functions.lit(value).cast(type).expr));
                }
            });
            return branches.isEmpty() ? column : new Column(new Expr.Case(null, branches, column.expr, null));
        });
    }

    private DataFrame changed(BiFunction<Column, DataType, Column> change) {
        return frame.select(Reshaping.eachColumn(
                        frame,
                        (column, field) -> change.apply(column, field.type()).as(field.name())))
                .standingFor(frame);
    }

    private Predicate<Column> among(String[] names) {
        Set<Column> columns = Stream.of(names).map(this::own).collect(Collectors.toSet());
        return column -> columns.isEmpty() || columns.contains(column);
    }

    /** The column under its own spelling. */
    private Column own(String name) {
        int position = frame.query
                .positionOf(frame.query.reference(new Expr.Name(Syntax.parts(name), null)))
                .orElseThrow(() -> Condition.UNSUPPORTED_FEATURE
                        .sub("REPLACE_NESTED_COLUMN")
                        .error("%s is the field of a struct, not a column.", name));
        return new Column(frame.query.reference(position));
    }

    private static Predicate<DataType> kindOf(Object value) {
        return switch (value) {
            case Number number -> DataType::isNumeric;
            case String text -> type -> type == ScalarType.STRING;
            case Boolean truth -> type -> type == ScalarType.BOOLEAN;
            default ->
                throw Condition.INVALID_PARAMETER_VALUE.error(
                        "The value must be a number, a string or a boolean, not a %s.",
                        value.getClass().getSimpleName());
        };
    }
}
