package dev.mullion.planner.parser;

import static dev.mullion.planner.parser.ParseConditions.PARSE_SYNTAX_ERROR;

import dev.mullion.columns.error.Position;
import dev.mullion.planner.parser.SqlGrammar.TableArgumentContext;
import dev.mullion.planner.parser.SqlGrammar.TableArgumentsContext;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.Relation.Argument;
import java.util.List;

/** Builds the arguments of a table function. The grammar reads a table among them as an expression. */
record TableArgumentBuilder(Source source, ExpressionBuilder expressions) {
    List<Argument> arguments(TableArgumentsContext tree) {
        return tree.tableArgument().stream().map(this::argument).toList();
    }

    private Argument argument(TableArgumentContext tree) {
        String parameter = tree.name() == null ? null : Names.of(tree.name());
        Expr value = expressions.expression(tree.expression());
        Position position = source.at(tree);
        boolean isTable = tree.TABLE() != null || tree.PARTITION() != null || tree.ORDER() != null;
        if (!isTable && !(value instanceof Expr.ScalarQuery)) {
            return new Argument.Value(parameter, value, position);
        }
        List<Expr> partitionBy = List.of();
        if (tree.value() != null) {
            Expr keys = expressions.value(tree.value());
            partitionBy = keys instanceof Expr.Row row ? row.values() : List.of(keys);
        }
        Argument.Partitions partitions = new Argument.Partitions(
                partitionBy, tree.SINGLE() != null, expressions.windows().sortKeys(tree.sortKey()));
        return new Argument.Rows(parameter, rows(value), isTable, partitions, position);
    }

    private static Relation rows(Expr table) {
        if (table instanceof Expr.Literal literal && literal.value() instanceof String path) {
            return new Relation.Files(path, table.position());
        }
        return switch (table) {
            case Expr.Name name -> new Relation.Table(name.parts(), name.position());
            case Expr.ScalarQuery subquery -> subquery.query();
            default ->
                throw PARSE_SYNTAX_ERROR
                        .error("Expected the name of a table, or a query in brackets.")
                        .at(table.position());
        };
    }
}
