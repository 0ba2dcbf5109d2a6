package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.INVALID_SUBQUERY_EXPRESSION;
import static dev.mullion.planner.analyzer.AnalysisConditions.SCALAR_SUBQUERY_TOO_MANY_ROWS;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.cast.Coercion;
import dev.mullion.function.definition.Invocation;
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
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Limit;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns uncorrelated subqueries in expressions into joins that neither add nor drop a row. */
final class Subqueries {
    private record Joined(Plan plan, Join.Kind kind, Expression condition) {}

    /** The first argument, a scalar subquery's value, unless the second, its number of rows, is more than one. */
    private record OnlyRow() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            if (Values.get(arguments.column(1), 0, ScalarType.BIGINT) instanceof Long rows && rows > 1) {
                throw SCALAR_SUBQUERY_TOO_MANY_ROWS.error("A subquery that is used as a value gave more than one row.");
            }
            return arguments.column(0);
        }
    }

    private final Block block;
    private final List<Joined> joins = new ArrayList<>();

    Subqueries(Block block) {
        this.block = block;
    }

    /** The plan with the subqueries' columns, and {@code rewrite} applied to the joins' conditions. */
    Plan joinTo(Plan input, UnaryOperator<Expression> rewrite) {
        block.environment.limits().stack(joins.size());
        Plan plan = input;
        for (Joined joined : joins) {
            plan = new Join(plan, joined.plan(), joined.kind(), rewrite.apply(joined.condition()));
        }
        return plan;
    }

    boolean areReadBy(Expression expression) {
        return joins.stream()
                .anyMatch(joined -> !Collections.disjoint(joined.plan().columns(), expression.columns()));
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
        Named<AggregateCall> first = aggregate("first", plan.columns().getFirst());
        Named<AggregateCall> rows = aggregate("count", Literal.of(1));
        Call checked = Call.of("only_row", first.column().type(), new OnlyRow(), first.column(), rows.column());
        Column value = Column.fresh("subquery", checked);
        Plan summary = new Aggregate(new Limit(plan, 0, 2), List.of(), null, List.of(first, rows));
        addOneRow(new Project(summary, List.of(new Named<>(value, checked))));
        return new Bound(value, "scalarsubquery()");
    }

    Bound exists(Relation query) {
        Named<AggregateCall> rows = aggregate("count", Literal.of(1));
        addOneRow(new Aggregate(new Limit(analyze(query), 0, 1), List.of(), null, List.of(rows)));
        return new Bound(block.environment.call(">", rows.column(), Literal.of(0L)), "exists()");
    }

    /** True with a match. Without one it is null if either side has a null, unless the subquery has no rows. */
    Bound in(Bound value, Expr.InQuery in) {
        if (in.value() instanceof Expr.Row || block.overCalls.areReadBy(value.value())) {
            throw Condition.UNSUPPORTED_FEATURE.error(
                    "Here only one plain value before IN (SELECT ...) is supported, not a row or an OVER call.");
        }
        Environment environment = block.environment;
        Plan candidates = analyze(in.query());
        DataType type = comparedTypes(List.of(value.value()), candidates).getFirst();
        Expression candidate = environment.cast(candidates.columns().getFirst(), type);
        Named<Expression> key = new Named<>(Column.fresh("candidate", candidate), candidate);
        joins.add(new Joined(
                new Aggregate(candidates, List.of(key), null, List.of()),
                Join.Kind.LEFT,
                environment.call("=", environment.cast(value.value(), type), key.column())));

        Plan counted = analyze(in.query());
        Named<AggregateCall> rows = aggregate("count", Literal.of(1));
        Named<AggregateCall> known = aggregate("count", counted.columns().getFirst());
        addOneRow(new Aggregate(counted, List.of(), null, List.of(rows, known)));
        Expression unknown = Logical.or(List.of(
                environment.call("isnull", value.value()), environment.call("<", known.column(), rows.column())));
        Expression result = new Case(List.of(
                environment.call("isnotnull", key.column().asNullable()),
                Literal.TRUE,
                Logical.and(List.of(environment.call(">", rows.column(), Literal.of(0L)), unknown)),
                new Literal(null, ScalarType.BOOLEAN),
                Literal.FALSE));
        return new Bound(result, () -> "(" + value.name() + " IN (listquery()))");
    }

    /** The IN with a subquery that an expression is the NOT of, or null. */
    static Expr.@Nullable InQuery negatedIn(Expr expr) {
        return expr instanceof Expr.Call call
                        && call.name().equals("not")
                        && call.arguments().size() == 1
                        && call.arguments().getFirst() instanceof Expr.InQuery in
                ? in
                : null;
    }

    /** Keeps the rows for which an IN is true, or for which a NOT IN is, where nothing else needs its value. */
    void filter(List<Expression> values, Relation query, boolean negated) {
        Environment environment = block.environment;
        Plan candidates = analyze(query);
        List<DataType> types = comparedTypes(values, candidates);
        List<Expression> conditions = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            Expression equal = environment.call(
                    "=",
                    environment.cast(values.get(i), types.get(i)),
                    environment.cast(candidates.columns().get(i), types.get(i)));
            conditions.add(negated ? Logical.or(List.of(equal, environment.call("isnull", equal))) : equal);
        }
        joins.add(new Joined(candidates, negated ? Join.Kind.ANTI : Join.Kind.SEMI, Logical.and(conditions)));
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
        return Relations.resolve(query, block.environment.insideSubquery(block.input))
                .output();
    }

    private void addOneRow(Plan plan) {
        joins.add(new Joined(plan, Join.Kind.INNER, Literal.TRUE));
    }

    private Named<AggregateCall> aggregate(String function, Expression argument) {
        AggregateCall call = CallBinder.definition(function)
                .bindAggregate(new Invocation(function, List.of(argument), block.environment.context()));
        return new Named<>(Column.fresh(function, call.type(), call.nullable()), call);
    }
}
