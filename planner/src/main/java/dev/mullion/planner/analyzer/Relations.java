package dev.mullion.planner.analyzer;

import static dev.mullion.columns.error.Condition.ASSIGNMENT_ARITY_MISMATCH;
import static dev.mullion.planner.analyzer.AnalysisConditions.INVALID_LIMIT_LIKE_EXPRESSION;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.cast.Coercion;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Logical;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Inline;
import dev.mullion.planner.plan.Limit;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.stream.EventTimes;
import dev.mullion.planner.syntax.Depth;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Resolves relations: the simple kinds here, and the others in a class each. */
final class Relations {
    private Relations() {}

    static Resolved resolve(Relation relation, Environment environment) {
        try {
            return switch (relation) {
                case Relation.Table table -> Tables.named(table.name(), environment);
                case Relation.AsOf asOf -> throw LookupJoins.misplaced();
                case Relation.Files files -> Tables.files(null, files.path(), environment);
                case Relation.TableFunction function -> Tables.function(function, environment);
                case Relation.Values values -> InlineTables.resolve(values, environment);
                case Relation.OneRow oneRow -> Resolved.of(Inline.ONE_ROW, environment);
                case Relation.Aliased aliased -> aliased(aliased, resolve(aliased.input(), environment), environment);
                case Relation.Join join -> new Joins(join, environment).resolve();
                case Relation.Filter filter -> filter(filter, environment);
                case Relation.Select select -> new SelectBlock(select, environment).resolve(List.of());
                case Relation.Arranged arranged -> Arrangement.resolve(arranged, environment);
                case Relation.Lateral lateral -> resolve(lateral.input(), environment);
                case Relation.LateralView view -> Generators.lateralView(view, environment);
                case Relation.Pivot pivot -> new Pivots(pivot, environment).resolve();
                case Relation.Unpivot unpivot -> new Unpivots(unpivot, environment).resolve();
                case Relation.Recursive recursive -> new Recursions(recursive, environment).resolve();
                case Relation.PipeSelect pipe -> Pipes.select(pipe, environment);
                case Relation.PipeSet pipe -> Pipes.set(pipe, environment);
                case Relation.PipeAggregate pipe -> Pipes.aggregate(pipe, environment);
                case Relation.Limit limit -> limit(limit, environment);
                case Relation.SetOperation operation -> SetOperations.resolve(operation, environment);
                case Relation.Checked checked -> ((CheckedQuery) checked.query()).resolve(environment);
                case Relation.Edited edits -> ColumnEdits.resolve(edits, environment);
                case Relation.Deduplicate deduplicate -> Deduplication.resolve(deduplicate, environment);
                case Relation.Watermarked watermarked -> watermarked(watermarked, environment);
                case Relation.With with -> with(with, environment);
            };
        } catch (MullionException error) {
            throw error.at(relation.position());
        }
    }

    /** Resolves the input of a select, a join or a set operation, each of which is a level of nesting. */
    static Resolved resolveInput(Relation input, Environment environment) {
        Depth depth = environment.limits().depth;
        depth.enter(1, input.position());
        Resolved resolved = resolve(input, environment);
        depth.leave(1);
        return resolved;
    }

    /** The rows under the alias's names. */
    static Resolved aliased(Relation.Aliased aliased, Resolved input, Environment environment) {
        List<Column> columns = input.scope().columns();
        List<String> names = aliased.columns();
        if (!names.isEmpty() && names.size() != columns.size()) {
            Condition mismatch = aliased.input() instanceof Relation.TableFunction
                    ? new Condition("NUM_TABLE_VALUE_ALIASES_MISMATCH", "42826")
                    : ASSIGNMENT_ARITY_MISMATCH;
            throw mismatch.error(
                    "There are %d names for the %d columns of %s.",
                    names.size(), columns.size(), Quoting.name(aliased.name()));
        }
        for (int i = 0; i < names.size(); i++) {
            columns.set(i, columns.get(i).withName(names.get(i)));
        }
        return new Resolved(input.plan(), Scope.of(columns, List.of(aliased.name()), environment));
    }

    private static Resolved filter(Relation.Filter filter, Environment environment) {
        Resolved input = resolve(filter.input(), environment);
        Block block = new Block(environment, input.scope());
        ExpressionBinder binder = block.binder(Clause.WHERE);
        boolean isAnd =
                filter.condition() instanceof Expr.Call call && call.name().equals("and");
        List<Expression> conditions = new ArrayList<>();
        for (Expr conjunct : isAnd ? ((Expr.Call) filter.condition()).arguments() : List.of(filter.condition())) {
            if (!filtersByJoin(conjunct, binder)) {
                conditions.add(condition(conjunct, isAnd, binder));
            }
        }
        Plan plan = block.extend(block.rowIdCalls.filterFirst(input.plan(), conditions));
        return input.withPlan(conditions.isEmpty() ? plan : new Filter(plan, Logical.and(conditions)));
    }

    private static Expression condition(Expr conjunct, boolean isOperandOfAnd, ExpressionBinder binder) {
        Expression condition = binder.bind(conjunct).value();
        if (condition.type() == ScalarType.BOOLEAN) {
            return condition;
        }
        Optional<Expression> cast = isOperandOfAnd
                ? Coercion.forParameter(
                        condition, ScalarType.BOOLEAN, binder.environment().context())
                : Optional.empty();
        return cast.orElseThrow(() -> Casts.DATATYPE_MISMATCH
                .sub("FILTER_NOT_BOOLEAN")
                .error(
                        "WHERE needs a condition, not a value of type %s.",
                        condition.type().sql())
                .at(conjunct.position()));
    }

    /** Takes EXISTS, or IN with a subquery, as a semi or anti join. A NOT IN cannot hash its anti join, so only a row's becomes one. */
    private static boolean filtersByJoin(Expr conjunct, ExpressionBinder binder) {
        Expr test = Objects.requireNonNullElse(Subqueries.negated(conjunct), conjunct);
        boolean negated = test != conjunct;
        if (test instanceof Expr.Exists exists) {
            binder.block().rowSubqueries.filter(exists.query(), negated);
            return true;
        }
        if (!(test instanceof Expr.InQuery in) || (negated && !(in.value() instanceof Expr.Row))) {
            return false;
        }
        List<Expr> values = in.value() instanceof Expr.Row row ? row.values() : List.of(in.value());
        try {
            binder.block().rowSubqueries.filter(Bound.values(binder.bindAll(values)), in.query(), negated);
        } catch (MullionException error) {
            throw error.at(in.position());
        }
        return true;
    }

    private static Resolved watermarked(Relation.Watermarked relation, Environment environment) {
        Resolved input = resolveInput(relation.input(), environment);
        Expression time = new Block(environment, input.scope())
                .binder(Clause.GROUP_BY)
                .bind(relation.time())
                .value();
        return input.withPlan(EventTimes.withWatermark(input.plan(), time, relation.delay()));
    }

    private static Resolved limit(Relation.Limit limit, Environment environment) {
        Resolved input = resolve(limit.input(), environment);
        long offset = limit.offset() == null ? 0 : rowCount("OFFSET", limit.offset(), input, environment);
        long count = limit.count() == null ? Limit.ALL : rowCount("LIMIT", limit.count(), input, environment);
        return input.withPlan(new Limit(input.plan(), offset, count));
    }

    private static int rowCount(String clause, Expr count, Resolved input, Environment environment) {
        Expression value = new Block(environment, input.scope())
                .binder(Clause.CONSTANT)
                .bind(count)
                .value();
        boolean isConstant = value.columns().isEmpty();
        Object rows = isConstant ? Literals.fold(value) : null;
        if (value.type() == ScalarType.INT && rows instanceof Integer number && number >= 0) {
            return number;
        }
        String detail = !isConstant
                ? "IS_UNFOLDABLE"
                : value.type() != ScalarType.INT ? "DATA_TYPE" : rows == null ? "IS_NULL" : "IS_NEGATIVE";
        throw INVALID_LIMIT_LIKE_EXPRESSION
                .sub(detail)
                .error("%s needs a constant INT that is zero or more.", clause)
                .at(count.position());
    }

    private static Resolved with(Relation.With with, Environment outer) {
        List<Environment.NamedQuery> queries = new ArrayList<>();
        Environment environment = outer;
        for (Relation.Aliased definition : with.queries()) {
            queries.add(new Environment.NamedQuery(definition, environment));
            environment = environment.with(queries.getLast());
        }
        Resolved body = resolve(with.body(), environment);
        // A mistake is an error even in a query that nothing reads.
        for (Environment.NamedQuery query : queries.reversed()) {
            if (!query.used) {
                resolve(query.definition, query.environment);
            }
        }
        return body;
    }
}
