package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.MISSING_AGGREGATION;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Case;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Structs;
import dev.mullion.planner.plan.Inline;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Resolves a PIVOT as two aggregations. The first groups by the keys and the pivot column, so that each row is added
 * once however many values there are. The second spreads those groups over the columns.
 */
final class Pivots {
    private static final Condition INCOMPARABLE_PIVOT_COLUMN = new Condition("INCOMPARABLE_PIVOT_COLUMN", "42818");
    private static final Condition NON_LITERAL_PIVOT_VALUES = new Condition("NON_LITERAL_PIVOT_VALUES", "42K08");
    private static final Condition PIVOT_VALUE_DATA_TYPE_MISMATCH =
            new Condition("PIVOT_VALUE_DATA_TYPE_MISMATCH", "42K09");

    private final Relation.Pivot written;
    private final Environment environment;
    private final Resolved input;
    private final Block block;

    Pivots(Relation.Pivot written, Environment environment) {
        this.written = written;
        this.environment = environment;
        input = Relations.resolveInput(written.input(), environment);
        block = new Block(environment, input.scope());
    }

    Resolved resolve() {
        List<Expr> writtenKeys = written.groupBy();
        List<Named<Expression>> keys = writtenKeys == null ? List.of() : items(writtenKeys, Clause.GROUP_BY);
        Expression pivot = block.binder(Clause.GROUP_BY).bind(written.column()).value();
        if (!pivot.type().isOrderable()) {
            throw INCOMPARABLE_PIVOT_COLUMN
                    .error(
                            "PIVOT cannot compare values of type %s.",
                            pivot.type().sql())
                    .at(written.column().position());
        }
        List<Named<Expression>> results = items(written.aggregates(), Clause.SELECT);
        checkAggregated(results);
        keys = writtenKeys == null ? unusedColumns(pivot) : keys;

        Column value = Column.fresh("pivot", pivot);
        Grouping grouping = new Grouping(block, Lists.append(Named.values(keys), pivot));
        Plan groups = block.groupSubqueries.joinTo(
                block.rowIdCalls.numberGroups(grouping.aggregate(input.plan())), grouping::rewrite);
        List<Named<Expression>> outputs = Lists.concat(Lists.append(keys, new Named<>(value, pivot)), results);
        return spread(
                new Project(groups, outputs).mapExpressions(grouping::rewrite), Named.columns(keys), value, results);
    }

    private List<Named<Expression>> items(List<Expr> items, Clause clause) {
        List<Named<Expression>> bound = new ArrayList<>();
        for (Expr item : items) {
            Bound value = block.binder(clause).bind(item.unaliased());
            bound.add(Named.as(GeneratedNames.item(item, value, block.input), value.value()));
        }
        return bound;
    }

    private void checkAggregated(List<Named<Expression>> results) {
        Set<Column> ofRows = Set.copyOf(input.plan().columns());
        for (int i = 0; i < results.size(); i++) {
            Expression result = results.get(i).value();
            if (!Collections.disjoint(ofRows, result.columns()) || block.overCalls.areReadBy(result)) {
                throw MISSING_AGGREGATION
                        .error("PIVOT reads columns only through aggregates, such as sum or max.")
                        .at(written.aggregates().get(i).position());
            }
        }
    }

    private List<Named<Expression>> unusedColumns(Expression pivot) {
        Set<Column> used = pivot.columns();
        block.aggregates.keySet().forEach(call -> call.arguments().forEach(argument -> argument.collectColumns(used)));
        return input.scope().columns().stream()
                .filter(column -> !used.contains(column))
                .map(Named::keep)
                .toList();
    }

    private Resolved spread(Plan groups, List<Column> keys, Column pivot, List<Named<Expression>> results) {
        List<Expression> constants =
                written.values().stream().map(this::constant).toList();
        Inline wanted = numbered(constants, pivot.type());
        Plan matched = new Join(
                groups,
                wanted,
                Join.Kind.LEFT,
                environment.call("<=>", pivot, wanted.columns().getFirst()));
        Column number = wanted.columns().getLast().asNullable();
        Plan rows = PivotCells.gather(matched, keys, number, Named.columns(results), constants.size(), environment);
        Column cells = rows.columns().getLast();

        // Where every result is a number or a boolean, Spark leaves a cell without rows NULL, even for a count.
        boolean leavesNull = results.stream()
                .map(result -> result.column().type())
                .allMatch(type -> type.isNumeric() || type == ScalarType.BOOLEAN);
        List<Expression> ofNoRows = leavesNull
                ? List.of()
                : Named.values(results).stream().map(this::ofNoRows).toList();
        List<Named<Expression>> outputs =
                new ArrayList<>(keys.stream().map(Named::keep).toList());
        for (int i = 0; i < constants.size(); i++) {
            Expression cell = Structs.field(cells, i);
            String label = label(written.values().get(i), constants.get(i));
            for (int j = 0; j < results.size(); j++) {
                Expression value = Structs.field(cell, j);
                value = leavesNull
                        ? value
                        : new Case(List.of(environment.call("isnull", cell), ofNoRows.get(j), value));
                String name = results.size() == 1
                        ? label
                        : label + "_" + results.get(j).column().name();
                outputs.add(Named.fresh(name, value));
            }
        }
        return new Resolved(new Project(rows, outputs), input.scope().passedOn(Named.columns(outputs)));
    }

    /** Each value in the pivot column's type, and its number. */
    private Inline numbered(List<Expression> constants, DataType type) {
        List<List<Expression>> rows = new ArrayList<>();
        for (Expression constant : constants) {
            rows.add(List.of(converted(constant, type, written.values().get(rows.size())), Literal.of(rows.size())));
        }
        return new Inline(
                List.of(Column.fresh("value", type, true), Column.fresh("number", ScalarType.INT, false)), rows);
    }

    /** The result with each of its aggregates taken over no rows. */
    private Expression ofNoRows(Expression result) {
        for (Map.Entry<AggregateCall, Column> aggregate : block.aggregates.entrySet()) {
            if (aggregate.getValue().equals(result)) {
                return new Literal(BuiltInCalls.resultForNoRows(aggregate.getKey()), result.type());
            }
        }
        if (block.rowIdCalls.isId(result)) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("PIVOT cannot give a cell without rows a random value or an id.")
                    .hint("Compute those after the PIVOT.");
        }
        return result instanceof Column ? new Literal(null, result.type()) : result.mapChildren(this::ofNoRows);
    }

    private Expression constant(Expr value) {
        Expression bound = new Block(environment, input.scope())
                .binder(Clause.CONSTANT)
                .bind(value.unaliased())
                .value();
        if (!bound.columns().isEmpty()) {
            throw NON_LITERAL_PIVOT_VALUES
                    .error("The values of PIVOT must be constants.")
                    .at(value.position());
        }
        return bound;
    }

    private Expression converted(Expression constant, DataType type, Expr value) {
        try {
            return environment.cast(constant, type);
        } catch (MullionException noCast) {
            throw PIVOT_VALUE_DATA_TYPE_MISMATCH
                    .error(
                            "This value is of type %s, and the pivot column of type %s.",
                            constant.type().sql(), type.sql())
                    .at(value.position());
        }
    }

    private String label(Expr value, Expression constant) {
        return value instanceof Expr.Alias alias
                ? alias.name()
                : String.valueOf(Literals.fold(environment.cast(constant, ScalarType.STRING)));
    }
}
