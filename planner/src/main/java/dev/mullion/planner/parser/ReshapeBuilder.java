package dev.mullion.planner.parser;

import static dev.mullion.planner.parser.ParseConditions.PARSE_SYNTAX_ERROR;

import dev.mullion.planner.parser.SqlGrammar.ColumnsContext;
import dev.mullion.planner.parser.SqlGrammar.LateralViewContext;
import dev.mullion.planner.parser.SqlGrammar.PivotContext;
import dev.mullion.planner.parser.SqlGrammar.UnpivotContext;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.List;

/** Builds the clauses of FROM that turn rows into columns, or columns and arrays into rows. */
record ReshapeBuilder(Source source, ExpressionBuilder expressions) {
    Relation pivot(Relation input, PivotContext tree) {
        List<Expr> columns = columns(tree.columns());
        return new Relation.Pivot(
                input,
                null,
                columns.size() == 1 ? columns.getFirst() : new Expr.Row(columns, source.at(tree.columns())),
                expressions.selectItems(tree.wanted),
                expressions.selectItems(tree.aggregates),
                source.at(tree));
    }

    Relation unpivot(Relation input, UnpivotContext tree) {
        List<Relation.UnpivotGroup> groups = tree.unpivotGroup().stream()
                .map(group -> new Relation.UnpivotGroup(
                        columns(group.columns()), group.name() == null ? null : Names.of(group.name())))
                .toList();
        List<String> values = tree.names() == null ? List.of(Names.of(tree.valueName)) : Names.listed(tree.names());
        Relation rows = new Relation.Unpivot(
                input, null, groups, Names.of(tree.label), values, tree.INCLUDE() != null, source.at(tree));
        return tree.alias == null
                ? rows
                : new Relation.Aliased(rows, Names.of(tree.alias), List.of(), source.at(tree.alias));
    }

    Relation lateralViews(Relation input, List<LateralViewContext> trees) {
        Relation rows = input;
        for (LateralViewContext tree : trees) {
            if (!(expressions.primary(tree.primary()) instanceof Expr.Call generator)) {
                throw PARSE_SYNTAX_ERROR
                        .error("Expected a call such as explode(items).")
                        .at(source.at(tree.primary()));
            }
            List<String> names = Names.of(tree.name());
            rows = new Relation.LateralView(
                    rows,
                    generator,
                    tree.OUTER() != null,
                    names.getFirst(),
                    names.subList(1, names.size()),
                    source.at(tree));
        }
        return rows;
    }

    private List<Expr> columns(ColumnsContext tree) {
        return tree.dottedName().stream()
                .<Expr>map(name -> new Expr.Name(Names.of(name.name()), source.at(name)))
                .toList();
    }
}
