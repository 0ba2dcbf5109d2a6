package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.GROUP_BY_POS_OUT_OF_RANGE;
import static dev.mullion.planner.analyzer.AnalysisConditions.STAR_GROUP_BY_POS;
import static dev.mullion.planner.analyzer.AnalysisConditions.UNRESOLVED_ALL_IN_GROUP_BY;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds the keys of a GROUP BY, which may also be aliases or positions in the select list, or ALL. */
record GroupBy(Relation.Select select, Block block, NameIndex<Expr> itemsByAlias) {
    GroupBy(Relation.Select select, Block block) {
        this(
                select,
                block,
                new NameIndex<>(
                        select.items(),
                        item -> item instanceof Expr.Alias alias ? alias.name() : "",
                        block.environment));
    }

    boolean isAll() {
        return select.groupBy().sets().isEmpty()
                && select.groupBy().keys().size() == 1
                && OrderBy.meansAll(select.groupBy().keys().getFirst(), block.input.columns(), block.environment)
                && alias((Expr.Name) select.groupBy().keys().getFirst(), Clause.GROUP_BY) == null;
    }

    List<Expression> writtenKeys() {
        ExpressionBinder binder = new ExpressionBinder(block, Clause.GROUP_BY, (name, where) -> {
            Reference column = block.find(name);
            return column != null ? column : alias(name, where);
        });
        boolean hasStar = !select.groupBy().isEmpty() && select.items().stream().anyMatch(Expr.Star.class::isInstance);
        List<Expression> keys = new ArrayList<>();
        for (Expr key : select.groupBy().keys()) {
            if (hasStar && key instanceof Expr.Literal literal && literal.type() == ScalarType.INT) {
                throw STAR_GROUP_BY_POS
                        .error("GROUP BY cannot count positions in a select list that has a star.")
                        .at(key.position());
            }
            OptionalInt position = OrderBy.position(key, select.items().size(), GROUP_BY_POS_OUT_OF_RANGE);
            keys.add(
                    position.isPresent()
                            ? item(select.items().get(position.getAsInt()), Clause.GROUP_BY_POSITION)
                            : GroupWindowCall.of(key)
                                    .filter(GroupWindowCall::isKey)
                                    .map(window -> window.bindKey(block))
                                    .orElseGet(() -> binder.bind(key).value()));
        }
        return keys;
    }

    /** The items that hold no aggregate. */
    List<Expression> keysOfAll(SelectList items) {
        Set<Column> aggregates = new HashSet<>(block.aggregates.values());
        Set<Column> rowColumns = new HashSet<>(block.input.columns());
        List<Expression> keys = new ArrayList<>();
        boolean readsRows = false;
        for (Expression output : items.beforeGenerators()) {
            Expression value = items.inline(output);
            if (block.overCalls.areReadBy(value)) {
                Clause.GROUP_BY.checkOver();
            }
            Set<Column> read = value.columns();
            readsRows |= !Collections.disjoint(read, rowColumns);
            if (Collections.disjoint(read, aggregates)) {
                if (block.groupSubqueries.areReadBy(value)) {
                    throw Condition.UNSUPPORTED_FEATURE.error("GROUP BY ALL over a subquery is not supported.");
                }
                keys.add(value);
            }
        }
        if (keys.isEmpty() && readsRows) {
            throw UNRESOLVED_ALL_IN_GROUP_BY
                    .error("ALL finds nothing to group by, because every item holds an aggregate. List the keys.")
                    .at(select.groupBy().keys().getFirst().position());
        }
        return keys;
    }

    private @Nullable Reference alias(Expr.Name name, Clause where) {
        String first = name.parts().getFirst();
        for (Expr item : itemsByAlias.all(first)) {
            if (item instanceof Expr.Alias) {
                return new Reference(item(item, where), 1, first);
            }
        }
        return null;
    }

    private Expression item(Expr item, Clause where) {
        return block.binder(where).bind(item.unaliased()).value();
    }
}
