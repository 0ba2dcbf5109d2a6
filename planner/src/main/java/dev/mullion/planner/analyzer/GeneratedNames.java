package dev.mullion.planner.analyzer;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.datetime.DatetimeOperators;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Literal;
import dev.mullion.planner.plan.SortKey;
import dev.mullion.planner.syntax.Expr;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Composes the column names that Spark generates from the names of an expression's parts. */
final class GeneratedNames {
    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/");

    private GeneratedNames() {}

    /** The name of a select item. A column keeps its name, also through a cast. */
    static String item(Expr item, Bound bound, Scope input) {
        if (item instanceof Expr.Alias alias) {
            return alias.name();
        }
        if (item instanceof Expr.Cast cast && cast.value() instanceof Expr.Alias alias) {
            return alias.name();
        }
        if (item instanceof Expr.Name name) {
            return name.parts().getLast();
        }
        if (item instanceof Expr.Cast cast && cast.value() instanceof Expr.Name name) {
            Reference column = input.find(name);
            if (column != null && column.parts() == name.parts().size()) {
                return column.shown();
            }
        }
        return bound.name();
    }

    static String literal(Literal literal, BindContext context) {
        Object value = literal.value();
        DataType type = literal.type();
        if (value == null) {
            return "NULL";
        }
        if (value instanceof byte[] binary) {
            return "X'" + HexFormat.of().withUpperCase().formatHex(binary) + "'";
        }
        if (type == ScalarType.STRING || type.isIntegral() || type instanceof DecimalType) {
            return value.toString();
        }
        String text = String.valueOf(Casts.text(literal, context));
        boolean typed = type.isDatetime();
        return typed ? type.sql() + " '" + text + "'" : text;
    }

    static String scalar(String name, FunctionDefinition function, List<Bound> arguments, DataType result) {
        if (name.equals("from_json") && result instanceof MapType) {
            return "entries";
        }
        List<String> names = Bound.names(arguments);
        Optional<String> byTypes = ARITHMETIC.contains(name)
                ? DatetimeOperators.columnName(
                        name,
                        arguments.getFirst().type(),
                        arguments.getLast().type(),
                        names.getFirst(),
                        names.getLast())
                : Optional.empty();
        return byTypes.orElseGet(() -> function.naming()
                .of(name, names, arguments.stream().map(Bound::type).toList()));
    }

    static String cast(Expr.Cast cast, Bound value) {
        if (cast.type() instanceof ArrayType || cast.type() instanceof MapType || cast.type() instanceof StructType) {
            return value.name();
        }
        return (cast.isTry() ? "TRY_CAST(" : "CAST(") + value.name() + " AS "
                + cast.type().sql() + ")";
    }

    /** {@code parts} are conditions and their results in turn, and then perhaps the ELSE result. */
    static String cases(List<Bound> parts) {
        StringBuilder name = new StringBuilder("CASE");
        for (int i = 0; i < parts.size(); i++) {
            String word = i % 2 == 1 ? " THEN " : i == parts.size() - 1 ? " ELSE " : " WHEN ";
            name.append(word).append(parts.get(i).name());
        }
        return name.append(" END").toString();
    }

    static String over(String call, List<Bound> partitionBy, List<Bound> orderBy, List<SortKey> keys, String frame) {
        StringBuilder name = new StringBuilder(call).append(" OVER (");
        if (!partitionBy.isEmpty()) {
            name.append("PARTITION BY ")
                    .append(String.join(", ", Bound.names(partitionBy)))
                    .append(' ');
        }
        for (int i = 0; i < keys.size(); i++) {
            name.append(i == 0 ? "ORDER BY " : "").append(orderBy.get(i).name()).append(' ');
            name.append(keys.get(i).order().sql()).append(i == keys.size() - 1 ? " " : ", ");
        }
        return name.append(frame).append(')').toString();
    }
}
