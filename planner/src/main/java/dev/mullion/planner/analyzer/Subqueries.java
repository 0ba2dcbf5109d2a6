package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.INVALID_SUBQUERY_EXPRESSION;
import static dev.mullion.planner.analyzer.AnalysisConditions.SCALAR_SUBQUERY_TOO_MANY_ROWS;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.cast.Coercion;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Case;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Logical;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Limit;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Sort;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns the subqueries of expressions into joins: those that only filter, and those that add a value to each row. */
final class Subqueries {
    /** Joins one subquery, once the outer query's plan and the way to read its values are known. */
    private interface Pending {
        Plan join(Decorrelator outer, UnaryOperator<Expression> rewrite);
    }

    /** The first argument, a scalar subquery's value, unless the second, its number of rows, is more than one. */
    private record OnlyRow() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            LongVector counts = (LongVector) arguments.column(1).flatten();
            for (int row = 0; row < arguments.size(); row++) {
                if (!counts.isNull(row) && counts.values()[row] > 1) {
                    throw SCALAR_SUBQUERY_TOO_MANY_ROWS.error(
                            "A subquery that is used as a value gave more than one row.");
                }
            }
            return arguments.column(0);
        }
    }

    private final Block block;
    private final List<Pending> joins = new ArrayList<>();
    private final Set<Column> added = new HashSet<>();

    Subqueries(Block block) {
        this.block = block;
    }

    /** The plan with the subqueries' columns, and {@code rewrite} applied to all that they read of it. */
    Plan joinTo(Plan input, UnaryOperator<Expression> rewrite) {
        block.environment.limits().stack(joins.size(), "joins for its subqueries");
        Plan plan = input;
        for (Pending pending : joins) {
            plan = pending.join(new Decorrelator(input, plan, block.environment), rewrite);
        }
        return plan;
    }

    boolean areReadBy(Expression expression) {
        return !Collections.disjoint(added, expression.columns());
    }

    Bound scalar(Relation query) {
        Plan plan = analyze(query);
        if (plan.columns().size() != 1) {
            throw INVALID_SUBQUERY_EXPRESSION
                    .sub("SCALAR_SUBQUERY_RETURN_MORE_THAN_ONE_OUTPUT_COLUMN")
                    .error(
                            "A subquery that is used as a value has one column, not %d.",
                            plan.columns().size());
        }
        return new Bound(onlyValue(plan), "scalarsubquery()");
    }

    private Expression onlyValue(Plan plan) {
        Column column = plan.columns().getFirst();
        Set<Column> outer = correlation().readBy(plan);
        boolean isCorrelated = !outer.isEmpty();
        if (isCorrelated
                && plan instanceof Project(Aggregate summary, List<Named<Expression>> outputs)
                && summary.keys().isEmpty()
                && summary.windows() == null) {
            attach(summary); // It has one row, so the value can be computed beside the outer row.
            return outputs.getFirst().value();
        }
        Named<AggregateCall> first = aggregate("first", column);
        Named<AggregateCall> rows = aggregate("count", Literal.of(1));
        attach(summary(isCorrelated ? plan : new Limit(plan, 0, 2), List.of(first, rows)));
        // A group that no outer row asks for may have many rows. Reading outer columns keeps the check above the join.
        return Call.of(
                "only_row", column.type(), new OnlyRow(), Lists.concat(List.of(first.column(), rows.column()), outer));
    }

    Bound exists(Relation query) {
        Named<AggregateCall> rows = aggregate("count", Literal.of(1));
        attach(summary(anyRows(query), List.of(rows)));
        return new Bound(isPositive(rows), "exists()");
    }

    /** True with a match. Without one it is null if either side has a null, unless the subquery has no rows. */
    Bound in(Bound value, Expr.InQuery in) {
        if (block.overCalls.areReadBy(value.value())) {
            throw Condition.UNSUPPORTED_FEATURE.error("An OVER call before IN (SELECT ...) is not supported.");
        }
        if (in.value() instanceof Expr.Row) {
            List<Expression> values = value.value().children();
            Expression result = new Case(List.of(
                    matches(values, in.query(), false),
                    Literal.TRUE,
                    matches(values, in.query(), true),
                    new Literal(null, ScalarType.BOOLEAN),
                    Literal.FALSE));
            return new Bound(result, () -> "(" + value.name() + " IN (listquery()))");
        }
        Environment environment = block.environment;
        Expression matches = matches(List.of(value.value()), in.query(), false);
        Plan counted = analyze(in.query());
        Named<AggregateCall> rows = aggregate("count", Literal.of(1));
        Named<AggregateCall> known = aggregate("count", counted.columns().getFirst());
        attach(summary(counted, List.of(rows, known)));
        Expression unknown = Logical.or(List.of(
                environment.call("isnull", value.value()), environment.call("<", known.column(), rows.column())));
        Expression result = new Case(List.of(
                matches,
                Literal.TRUE,
                Logical.and(List.of(isPositive(rows), unknown)),
                new Literal(null, ScalarType.BOOLEAN),
                Literal.FALSE));
        return new Bound(result, () -> "(" + value.name() + " IN (listquery()))");
    }

    /** Whether the query has a row that equals the values, or with {@code perhaps} one that differs only by nulls. */
    private Expression matches(List<Expression> values, Relation query, boolean perhaps) {
        Plan candidates = analyze(query);
        Expression condition = equality(values, candidates, perhaps);
        if (perhaps
                && values.stream().noneMatch(Expression::nullable)
                && candidates.columns().stream().noneMatch(Column::nullable)) {
            return Literal.FALSE;
        }
        Named<AggregateCall> matches = aggregate("count", Literal.of(1));
        added.add(matches.column());
        joins.add((outer, rewrite) -> outer.attach(
                summary(new Filter(rewritten(candidates, rewrite), rewrite.apply(condition)), List.of(matches))));
        return isPositive(matches);
    }

    /** What an expression is the NOT of, or null. */
    static @Nullable Expr negated(Expr expr) {
        return expr instanceof Expr.Call call
                        && call.name().equals("not")
                        && call.arguments().size() == 1
                ? call.arguments().getFirst()
                : null;
    }

    /** Keeps the rows for which an EXISTS is true, or for which a NOT EXISTS is, where nothing else needs its value. */
    void filter(Relation query, boolean negated) {
        addFilter(anyRows(query), negated, Literal.TRUE);
    }

    /** Keeps the rows for which an IN is true, or for which a NOT IN is, where nothing else needs its value. */
    void filter(List<Expression> values, Relation query, boolean negated) {
        Plan candidates = analyze(query);
        addFilter(candidates, negated, equality(values, candidates, negated));
    }

    private Expression equality(List<Expression> values, Plan candidates, boolean orNull) {
        Environment environment = block.environment;
        List<DataType> types = comparedTypes(values, candidates);
        List<Expression> conditions = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            Expression equal = environment.call(
                    "=",
                    environment.cast(values.get(i), types.get(i)),
                    environment.cast(candidates.columns().get(i), types.get(i)));
            conditions.add(orNull ? Logical.or(List.of(equal, environment.call("isnull", equal))) : equal);
        }
        return Logical.and(conditions);
    }

    private List<DataType> comparedTypes(List<Expression> values, Plan candidates) {
        List<Column> columns = candidates.columns();
        if (columns.size() != values.size()) {
            throw Casts.DATATYPE_MISMATCH
                    .sub("IN_SUBQUERY_LENGTH_MISMATCH")
                    .error("IN has %d values on its left and a subquery of %d columns.", values.size(), columns.size());
        }
        List<DataType> types = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            List<DataType> pair = List.of(values.get(i).type(), columns.get(i).type());
            types.add(Coercion.commonType(pair, block.environment.context())
                    .orElseThrow(() -> Casts.DATATYPE_MISMATCH
                            .sub("IN_SUBQUERY_DATA_TYPE_MISMATCH")
                            .error(
                                    "IN cannot compare %s with %s.",
                                    pair.getFirst().sql(), pair.getLast().sql())));
        }
        return types;
    }

    private Plan analyze(Relation query) {
        block.environment.limits().expand();
        Environment inside = block.environment.insideSubquery(block.input);
        Plan plan = Relations.resolve(query, inside).output();
        if (!Correlation.of(inside.outerScopes(), inside).isReadBy(plan)) {
            inside.limits().uncorrelated.add(plan);
        }
        return plan;
    }

    /** A plan that has rows just when the query has. */
    private Plan anyRows(Relation query) {
        Plan plan = analyze(query);
        if (!correlation().isReadBy(plan)) {
            return new Limit(plan, 0, 1);
        }
        while (plan instanceof Project
                || plan instanceof Sort
                || (plan instanceof Limit limit && limit.offset() == 0 && limit.count() > 0)) {
            plan = plan.inputs().getFirst();
        }
        return plan;
    }

    private void addFilter(Plan plan, boolean negated, Expression condition) {
        Join.Kind kind = negated ? Join.Kind.ANTI : Join.Kind.SEMI;
        joins.add((outer, rewrite) -> outer.filter(rewritten(plan, rewrite), kind, rewrite.apply(condition)));
    }

    private void attach(Aggregate summary) {
        added.addAll(summary.columns());
        joins.add((outer, rewrite) -> outer.attach((Aggregate) rewritten(summary, rewrite)));
    }

    /** The subquery with {@code rewrite} applied to each outer column, which also checks that those are grouped. */
    private Plan rewritten(Plan plan, UnaryOperator<Expression> rewrite) {
        Correlation correlation = correlation();
        return correlation.isReadBy(plan) ? correlation.rewrite(plan, rewrite) : plan;
    }

    private Correlation correlation() {
        return Correlation.of(List.of(block.input), block.environment);
    }

    private Expression isPositive(Named<AggregateCall> count) {
        return block.environment.call(">", count.column(), Literal.of(0L));
    }

    private static Aggregate summary(Plan plan, List<Named<AggregateCall>> aggregates) {
        return new Aggregate(plan, List.of(), null, aggregates);
    }

    private Named<AggregateCall> aggregate(String function, Expression argument) {
        AggregateCall call = BuiltInCalls.aggregate(function, argument, block.environment);
        return new Named<>(Column.fresh(function, call.type(), call.nullable()), call);
    }
}
