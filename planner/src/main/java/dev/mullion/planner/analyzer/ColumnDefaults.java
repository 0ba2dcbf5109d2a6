package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.planner.syntax.CatalogColumn;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.List;

/** What an INSERT puts into a column for which it has no value, or only the word DEFAULT. */
final class ColumnDefaults {
    private static final Condition INVALID = new Condition("INVALID_DEFAULT_VALUE", "42623");

    private ColumnDefaults() {}

    static Expression of(CatalogColumn column, Environment environment) {
        String text = column.defaultValue();
        if (text == null) {
            return new Literal(null, column.type());
        }
        try {
            Environment plain = environment.insideView(
                    List.of(column.name(), "default"), environment.catalog().withoutTemporary(), environment.context());
            Expression value = Block.withoutInput(plain)
                    .binder(Clause.CONSTANT)
                    .bind(SqlParser.parseExpression(text))
                    .value();
            if (!value.columns().isEmpty()) {
                throw INVALID.error("It is not a constant.");
            }
            return new Literal(
                    Literals.fold(StoreAssignment.strictly(value, column.type(), environment)), column.type());
        } catch (MullionException invalid) {
            throw INVALID.error("The DEFAULT of %s is not valid. %s", Quoting.name(column.name()), invalid.reason());
        }
    }

    /** The query of an INSERT, where each DEFAULT among its VALUES or in its select list is the value for that one of the {@code filled} columns. */
    static Relation inValues(Relation query, List<CatalogColumn> filled, Environment environment) {
        return switch (query) {
            case Relation.Values values ->
                new Relation.Values(
                        values.rows().stream()
                                .map(row -> inRow(row, filled, environment))
                                .toList(),
                        values.columns(),
                        values.position());
            case Relation.Select select
            when select.items().stream().noneMatch(Expr.Star.class::isInstance) ->
                new Relation.Select(
                        select.input(),
                        select.distinct(),
                        inList(select.items(), filled, environment),
                        select.groupBy(),
                        select.having(),
                        select.position());
            default -> query;
        };
    }

    private static Expr inRow(Expr row, List<CatalogColumn> filled, Environment environment) {
        return row instanceof Expr.Row several
                ? new Expr.Row(inList(several.values(), filled, environment), row.position())
                : inList(List.of(row), filled, environment).getFirst();
    }

    private static List<Expr> inList(List<Expr> written, List<CatalogColumn> filled, Environment environment) {
        List<Expr> values = new ArrayList<>(written);
        for (int index = 0; index < Math.min(values.size(), filled.size()); index++) {
            if (values.get(index) instanceof Expr.Name name
                    && String.join(".", name.parts()).equalsIgnoreCase("default")) {
                Object value = Literals.fold(of(filled.get(index), environment));
                values.set(
                        index,
                        new Expr.Literal(
                                value,
                                value == null
                                        ? ScalarType.NULL
                                        : filled.get(index).type(),
                                name.position()));
            }
        }
        return values;
    }
}
