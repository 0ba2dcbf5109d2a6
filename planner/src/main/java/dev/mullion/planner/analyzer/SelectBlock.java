package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.SortKey;
import dev.mullion.planner.stream.StreamTraits;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Resolves a SELECT together with its ORDER BY. All clauses are bound against the input first. The plan is then built
 * in SQL's order: groups, generators, HAVING, OVER calls, the select list, and DISTINCT or the sort.
 */
final class SelectBlock {
    private final Relation.Select select;
    private final Environment environment;
    private final Resolved input;
    private final Block block;
    private final SelectList items;
    private final GroupBy groupBy;
    private final List<Expression> writtenKeys;

    SelectBlock(Relation.Select select, Environment environment) {
        this(select, Relations.resolveInput(select.input(), environment), environment);
    }

    SelectBlock(Relation.Select select, Resolved input, Environment environment) {
        this.select = select;
        this.environment = environment;
        this.input = input;
        // The result's types are fixed as its items are bound, and a grouping set makes the keys that it lacks null.
        block = new Block(
                environment,
                select.groupBy().sets().isEmpty()
                        ? input.scope()
                        : input.scope().asNullable());
        block.readsStream = () -> new StreamTraits().isStream(input.plan());
        items = new SelectList(block);
        // Keys come first, because items can name a time window among them.
        groupBy = new GroupBy(select, block);
        writtenKeys = groupBy.isAll() ? List.of() : groupBy.writtenKeys();
        if (!select.groupBy().sets().isEmpty()) {
            block.groupingSets = new GroupingSets(writtenKeys, select.groupBy().sets(), environment);
        }
        items.bind(select.items());
    }

    /** For each column of the result, whether it reads an aggregate. */
    List<Boolean> aggregating() {
        Set<Column> aggregates = Set.copyOf(block.aggregates.values());
        return items.columns().stream()
                .map(column ->
                        !Collections.disjoint(aggregates, items.inline(column).columns()))
                .toList();
    }

    boolean hasAggregates() {
        return !block.aggregates.isEmpty();
    }

    /** A select with DISTINCT takes no {@code steps}: its sort sees the result alone. */
    Resolved resolve(List<Arrangement> steps) {
        Grouping grouping = grouping();
        Scope outputs = Scope.of(items.columns(), List.of(), environment);
        Expression having =
                grouping == null || select.having() == null ? null : having(select.having(), grouping, outputs);
        List<List<SortKey>> keys =
                steps.stream().map(step -> sortKeys(step, grouping, outputs)).toList();

        UnaryOperator<Expression> rewrite = grouping == null ? UnaryOperator.identity() : grouping::rewrite;
        Plan plan = grouping == null
                ? block.extend(input.plan(), items::inline)
                : block.rowIdCalls.numberGroups(block.timeWindow.stamp(grouping.aggregate(input.plan())));
        boolean subqueriesFirst = items.generatorsReadSubqueries();
        plan = subqueriesFirst ? plan : items.generate(plan, rewrite);
        plan = block.groupSubqueries.joinTo(plan, condition -> rewrite.apply(items.inline(condition)));
        plan = subqueriesFirst ? items.generate(plan, rewrite) : plan;
        if (having != null) {
            plan = new Filter(plan, having);
        }
        plan = block.overCalls.addTo(plan, rewrite, environment.limits());
        Set<Column> sortedBy = new LinkedHashSet<>();
        keys.forEach(ofStep -> ofStep.forEach(key -> key.value().collectColumns(sortedBy)));
        if (!sortedBy.isEmpty()) { // The select list has its own, and outer columns are not passed on.
            sortedBy.retainAll(Set.copyOf(plan.columns()));
        }
        plan = items.project(plan, rewrite, sortedBy);
        if (select.distinct()) {
            return new Resolved(SetOperations.distinct(plan), withQualifiedInputs(outputs));
        }
        for (int i = 0; i < steps.size(); i++) {
            plan = steps.get(i).build().apply(plan, keys.get(i));
        }
        return new Resolved(plan, outputs);
    }

    private @Nullable Grouping grouping() {
        if (select.groupBy().isEmpty() && select.having() == null && block.aggregates.isEmpty()) {
            return null;
        }
        Grouping grouping = new Grouping(block, groupBy.isAll() ? groupBy.keysOfAll(items) : writtenKeys);
        // A mistake in the select list is reported before one that it causes in a later clause.
        items.values().forEach(grouping::rewrite);
        return grouping;
    }

    /** A name that is both a column and an alias means the column only where that is grouped or aggregated. */
    private Expression having(Expr written, Grouping grouping, Scope outputs) {
        Set<Column> grouped = grouping.keyInputs();
        ExpressionBinder binder = new ExpressionBinder(block, Clause.HAVING, (name, where) -> {
            Reference column = block.find(name);
            if (column != null
                    && (where.isInsideAggregate()
                            || grouped.containsAll(column.value().columns()))) {
                return column;
            }
            Reference output = where.isInsideAggregate() ? null : outputs.find(name);
            Expression value = output == null ? null : items.inline(output.value());
            return output == null || value == null || block.overCalls.areReadBy(value)
                    ? column
                    : new Reference(value, output.parts(), output.shown());
        });
        Expression condition = binder.bind(written).value();
        if (grouped.removeAll(grouping.ungrouped(condition))) {
            condition = binder.bind(written).value();
        }
        try {
            return grouping.rewriteAfterSelect(environment.cast(condition, ScalarType.BOOLEAN));
        } catch (MullionException error) {
            throw error.at(written.position());
        }
    }

    /** A name means a column of the result before one of the input, except inside an aggregate. */
    private List<SortKey> sortKeys(Arrangement step, @Nullable Grouping grouping, Scope outputs) {
        Clause clause = grouping == null ? Clause.ORDER_BY : Clause.GROUPED_ORDER_BY;
        ExpressionBinder binder = new ExpressionBinder(block, clause, (name, where) -> {
            Reference output = where.isInsideAggregate() ? null : outputs.find(name);
            return output != null ? output : block.find(name);
        });
        List<SortKey> keys = step.bind(outputs.columns(), binder);
        if (grouping != null) {
            keys.replaceAll(key -> new SortKey(grouping.rewriteAfterSelect(key.value()), key.order()));
        }
        return keys;
    }

    /** Lets a sort after DISTINCT name a selected column by its table. */
    private Scope withQualifiedInputs(Scope outputs) {
        Set<Column> selected = new HashSet<>(outputs.columns());
        List<Scope.Entry> entries = new ArrayList<>(outputs.entries());
        for (Scope.Entry entry : input.scope().entries()) {
            if (selected.contains(entry.column())) {
                entries.add(entry.hide());
            }
        }
        return new Scope(entries, environment);
    }
}
