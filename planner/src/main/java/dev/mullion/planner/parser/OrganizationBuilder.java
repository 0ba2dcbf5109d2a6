package dev.mullion.planner.parser;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.Position;
import dev.mullion.planner.parser.SqlGrammar.ArrangementContext;
import dev.mullion.planner.parser.SqlGrammar.OrganizationContext;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Ordering;
import dev.mullion.planner.syntax.Relation;
import java.util.List;

/** Builds the clauses that end a query: ORDER BY and its kin, LIMIT and OFFSET. */
record OrganizationBuilder(Source source, ExpressionBuilder expressions) {
    Relation organized(Relation query, OrganizationContext tree, Position position) {
        checkCombination(tree.arrangement());
        Relation result = query;
        for (ArrangementContext clause : tree.arrangement()) {
            result = arranged(result, clause);
        }
        boolean limited = tree.limit != null
                && !(tree.limit.start == tree.limit.stop && tree.limit.start.getType() == SqlLexer.ALL);
        if (!limited && tree.offset == null) {
            return result;
        }
        return new Relation.Limit(
                result,
                limited ? expressions.expression(tree.limit) : null,
                expressions.optional(tree.offset),
                position);
    }

    private void checkCombination(List<ArrangementContext> clauses) {
        if (clauses.size() > 1
                && !clauses.stream()
                        .map(clause -> clause.start.getType())
                        .toList()
                        .equals(List.of(SqlLexer.DISTRIBUTE, SqlLexer.SORT))) {
            throw Condition.UNSUPPORTED_FEATURE
                    .sub("COMBINATION_QUERY_RESULT_CLAUSES")
                    .error(
                            "Of ORDER BY, SORT BY, DISTRIBUTE BY and CLUSTER BY, only DISTRIBUTE BY ... SORT BY go together.")
                    .at(source.at(clauses.getLast()));
        }
    }

    private Relation arranged(Relation input, ArrangementContext tree) {
        Position position = source.at(tree);
        if (tree.orderBy() != null) {
            List<Ordering> keys = expressions.windows().orderBy(tree.orderBy());
            return tree.orderBy().SORT() == null
                    ? new Relation.Sort(input, keys, position)
                    : new Relation.SortWithinPartitions(input, keys, position);
        }
        List<Ordering> keys = expressions.expressions(tree.expressions()).stream()
                .map(key -> new Ordering(key, true, true))
                .toList();
        Relation spread = new Relation.Repartition(input, Relation.Spread.HASH, null, keys, position);
        // Here a number is a constant and no position, so it orders nothing.
        List<Ordering> order = keys.stream()
                .filter(key -> !(key.key() instanceof Expr.Literal))
                .toList();
        return tree.CLUSTER() == null ? spread : new Relation.SortWithinPartitions(spread, order, position);
    }
}
