package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Coalesce;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Logical;
import dev.mullion.function.expression.WindowCall;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Broadcast;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Limit;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Over;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Recursion;
import dev.mullion.planner.plan.Repartition;
import dev.mullion.planner.plan.RowIds;
import dev.mullion.planner.plan.Sort;
import dev.mullion.planner.plan.SortKey;
import dev.mullion.planner.plan.SortWithinParts;
import dev.mullion.planner.plan.Union;
import dev.mullion.planner.plan.Unnest;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Joins one subquery to the rows of its outer query. The conditions that read outer columns are lifted out of the
 * subquery's plan into the join. Where a node needs the outer values themselves, or groups above a condition that is no
 * equality, its input is first joined to the distinct outer values. Columns of queries further out count as constants
 * here, and are lifted in their own turn.
 */
final class Decorrelator {
    /**
     * A plan that reads no outer column. For any outer row, its rows that meet the conditions are those of the original.
     *
     * @param values the plan's columns that hold outer columns' values, where it was asked to have some
     */
    private record Lifted(Plan plan, List<Expression> conditions, Map<Column, Column> values) {
        Lifted(Plan plan, List<Expression> conditions) {
            this(plan, conditions, Map.of());
        }

        Lifted withPlan(Plan other) {
            return new Lifted(other, conditions);
        }

        Expression localize(Expression expression) {
            return expression instanceof Column column
                    ? values.getOrDefault(column, column)
                    : expression.mapChildren(this::localize);
        }

        /** The node over this plan, reading the outer values from it. */
        Plan under(Plan node) {
            return node.withInputs(List.of(plan)).mapExpressions(this::localize);
        }
    }

    private final Plan base;
    private final Plan rows;
    private final Correlation correlation;
    private final Environment environment;

    /** {@code rows} are those of {@code base}, with other subqueries joined to them. */
    Decorrelator(Plan base, Plan rows, Environment environment) {
        this.base = base;
        this.rows = rows;
        this.environment = environment;
        correlation = Correlation.of(rows, environment);
    }

    /** A semi or an anti join. */
    Plan filter(Plan subquery, Join.Kind kind, Expression condition) {
        Lifted lifted = lift(subquery);
        return new Join(
                rows, lifted.plan, kind, Logical.and(Lists.concat(lifted.conditions, Logical.conjuncts(condition))));
    }

    /** Each row with the columns of an aggregate that has no keys. */
    Plan attach(Aggregate summary) {
        return attach(new Lifted(rows, List.of()), summary, lift(summary.input()));
    }

    private Lifted lift(Plan plan) {
        if (correlation.uncorrelated().contains(plan)) {
            return new Lifted(plan, List.of());
        }
        List<Lifted> inputs = plan.inputs().stream().map(this::lift).toList();
        Set<Column> read = correlation.readBy(plan.expressions());
        if (read.isEmpty() && inputs.stream().allMatch(input -> input.conditions.isEmpty())) {
            return new Lifted(plan, List.of());
        }
        return switch (plan) {
            case Filter filter -> filtered(inputs.getFirst(), filter.condition());
            case Project project -> project(project, having(inputs.getFirst(), read));
            case Sort sort -> {
                Lifted input = having(inputs.getFirst(), read);
                yield input.withPlan(input.under(sort));
            }
            case Aggregate aggregate
            when aggregate.keys().isEmpty() && aggregate.windows() == null -> {
                read.addAll(correlation.readBy(inputs.getFirst().conditions));
                Lifted values = distinct(read);
                yield values.withPlan(attach(values, aggregate, inputs.getFirst()));
            }
            case Aggregate aggregate -> grouped(aggregate, inputs.getFirst());
            case Over over -> {
                Lifted input = keyed(inputs.getFirst(), read);
                Over local = (Over) input.under(over);
                yield input.withPlan(new Over(
                        input.plan, Lists.concat(keys(input), local.partitionBy()), local.orderBy(), local.calls()));
            }
            case RowIds ids -> inputs.getFirst().withPlan(inputs.getFirst().under(ids));
            case Unnest unnest -> {
                Lifted input = having(inputs.getFirst(), read);
                yield input.withPlan(input.under(unnest));
            }
            case Repartition moved -> inputs.getFirst();
            case SortWithinParts moved -> inputs.getFirst();
            case Broadcast marked -> inputs.getFirst();
            case Recursion recursion -> throw unsupported("in a recursive query");
            case Limit limit -> limit(limit, inputs.getFirst());
            case Join join -> join(join, inputs.getFirst(), inputs.getLast());
            case Union union -> union(union, inputs);
            default -> throw unsupported("under a time window that is not grouped by");
        };
    }

    private Lifted filtered(Lifted input, Expression condition) {
        List<Expression> lifted = new ArrayList<>(input.conditions);
        List<Expression> staying = new ArrayList<>();
        for (Expression conjunct : Logical.conjuncts(condition)) {
            (correlation.isReadBy(conjunct) ? lifted : staying).add(conjunct);
        }
        return new Lifted(staying.isEmpty() ? input.plan : new Filter(input.plan, Logical.and(staying)), lifted);
    }

    private Lifted project(Project project, Lifted input) {
        Set<Column> tested = new LinkedHashSet<>();
        input.conditions.forEach(condition -> condition.collectColumns(tested));
        tested.retainAll(Set.copyOf(input.plan.columns()));
        project.columns().forEach(tested::remove);
        List<Named<Expression>> outputs = new ArrayList<>(((Project) input.under(project)).outputs());
        tested.forEach(column -> outputs.add(Named.keep(column)));
        return input.withPlan(new Project(input.plan, outputs));
    }

    /** Groups also by what the conditions compare, so that they can be tested on the groups. */
    private Lifted grouped(Aggregate aggregate, Lifted below) {
        for (Named<AggregateCall> call : aggregate.aggregates()) {
            Set<Column> read = new LinkedHashSet<>();
            call.value().arguments().forEach(argument -> argument.collectColumns(read));
            if (!read.isEmpty() && correlation.outer().containsAll(read)) {
                throw unsupported(
                        "as the only column of the aggregate " + call.value().name());
            }
        }
        Lifted input = keyed(below, correlation.readBy(aggregate.expressions()));
        Aggregate local = (Aggregate) input.under(aggregate);
        Set<Column> inner = Set.copyOf(input.plan.columns());
        List<Named<Expression>> keys = new ArrayList<>(local.keys());
        List<Expression> conditions = new ArrayList<>();
        for (Expression condition : input.conditions) {
            if (Collections.disjoint(inner, condition.columns())) {
                conditions.add(condition);
                continue;
            }
            List<Expression> sides = new ArrayList<>(condition.children());
            int side = correlation.innerSide(condition, inner);
            keys.add(new Named<>(Column.fresh("key", sides.get(side)), sides.get(side)));
            sides.set(side, keys.getLast().column());
            conditions.add(condition.withChildren(sides));
        }
        return new Lifted(new Aggregate(input.plan, keys, local.windows(), local.aggregates()), conditions);
    }

    /** A row without a group gets each aggregate's result for no rows, which for a count is not NULL. */
    private Plan attach(Lifted target, Aggregate summary, Lifted input) {
        if (input.conditions.isEmpty()
                && correlation.readBy(summary.expressions()).isEmpty()) {
            return new Join(target.plan, summary, Join.Kind.INNER, Literal.TRUE);
        }
        List<Named<AggregateCall>> aggregates = new ArrayList<>();
        List<Named<Expression>> filled = new ArrayList<>();
        for (Named<AggregateCall> named : summary.aggregates()) {
            AggregateCall call = named.value();
            Object ofNoRows = BuiltInCalls.resultForNoRows(call);
            Column column = ofNoRows == null ? named.column() : Column.fresh(call.name(), call.type(), call.nullable());
            aggregates.add(new Named<>(column, call));
            if (ofNoRows != null) {
                filled.add(new Named<>(
                        named.column(),
                        new Coalesce(List.of(column.asNullable(), new Literal(ofNoRows, call.type())))));
            }
        }
        Lifted groups = grouped(new Aggregate(summary.input(), List.of(), null, aggregates), input);
        Plan joined =
                new Join(target.plan, groups.plan, Join.Kind.LEFT, target.localize(Logical.and(groups.conditions)));
        return filled.isEmpty() ? joined : SelectList.extend(joined, filled);
    }

    /** Numbers the rows of each outer row, in the order of a sort that lies directly below or under projections. */
    private Lifted limit(Limit limit, Lifted below) {
        List<Project> projections = new ArrayList<>();
        Plan source = below.plan;
        while (source instanceof Project project) {
            projections.add(project);
            source = project.input();
        }
        List<SortKey> order = source instanceof Sort sort ? sort.keys() : List.of();
        Plan plan = source instanceof Sort sort ? sort.input() : source;
        for (Project project : projections.reversed()) {
            Set<Column> sortedBy = new LinkedHashSet<>();
            order.forEach(key -> key.value().collectColumns(sortedBy));
            sortedBy.retainAll(Set.copyOf(plan.columns()));
            project.columns().forEach(sortedBy::remove);
            plan = new Project(
                    plan,
                    Lists.concat(
                            project.outputs(),
                            sortedBy.stream().map(Named::keep).toList()));
        }
        Lifted input = keyed(below.withPlan(plan), Set.of());
        WindowCall call = BuiltInCalls.ranking("row_number", environment);
        Column number = Column.fresh(call.name(), call.type(), call.nullable());
        Expression wide = environment.cast(number, ScalarType.BIGINT);
        return input.withPlan(new Filter(
                new Over(input.plan, keys(input), order, List.of(new Named<>(number, call))),
                Logical.and(List.of(
                        environment.call(">", wide, Literal.of(limit.offset())),
                        environment.call("<=", wide, Literal.of(limit.end()))))));
    }

    private Lifted join(Join join, Lifted left, Lifted right) {
        if (join.kind() == Join.Kind.INNER) {
            Map<Boolean, List<Expression>> parts = Logical.conjuncts(join.condition()).stream()
                    .collect(Collectors.partitioningBy(correlation::isReadBy, Collectors.toList()));
            return new Lifted(
                    new Join(left.plan, right.plan, join.kind(), Logical.and(parts.getOrDefault(false, List.of()))),
                    Lists.concat(Lists.concat(left.conditions, right.conditions), parts.getOrDefault(true, List.of())));
        }
        if (join.kind() == Join.Kind.FULL) {
            throw unsupported("in or under a FULL JOIN");
        }
        // The other side's conditions decide which rows are partners, so they cannot move above the join.
        boolean keepsRight = join.kind() == Join.Kind.RIGHT;
        Lifted other = keepsRight ? left : right;
        List<Expression> conditions = Lists.concat(other.conditions, Logical.conjuncts(join.condition()));
        Lifted kept = having(keepsRight ? right : left, correlation.readBy(conditions));
        return kept.withPlan(new Join(
                keepsRight ? other.plan : kept.plan,
                keepsRight ? kept.plan : other.plan,
                join.kind(),
                kept.localize(Logical.and(conditions))));
    }

    private Lifted union(Union union, List<Lifted> inputs) {
        Set<Column> read = new LinkedHashSet<>();
        inputs.forEach(input -> read.addAll(correlation.readBy(input.conditions)));
        List<Plan> branches = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            Lifted branch = withValues(inputs.get(i), read);
            branches.add(Project.keeping(
                    branch.plan, Lists.concat(union.inputs().get(i).columns(), branch.values.values())));
        }
        Map<Column, Column> values = freshFor(read);
        return holding(new Union(branches, Lists.concat(union.columns(), values.values())), values);
    }

    /** The input with the outer values {@code read}, and with conditions that split its rows into classes by equality. */
    private Lifted keyed(Lifted input, Set<Column> read) {
        Set<Column> inner = Set.copyOf(input.plan.columns());
        boolean isKeyed = input.conditions.stream()
                .allMatch(condition -> Collections.disjoint(inner, condition.columns())
                        || correlation.innerSide(condition, inner) >= 0);
        return isKeyed ? having(input, read) : withValues(input, read);
    }

    /** What the conditions of a {@link #keyed} input compare. */
    private List<Expression> keys(Lifted input) {
        Set<Column> inner = Set.copyOf(input.plan.columns());
        return input.conditions.stream()
                .filter(condition -> !Collections.disjoint(inner, condition.columns()))
                .map(condition -> condition.children().get(correlation.innerSide(condition, inner)))
                .toList();
    }

    private Lifted having(Lifted input, Set<Column> read) {
        return read.isEmpty() ? input : withValues(input, read);
    }

    /** Each row of the input beside each combination of outer values for which it meets its conditions. */
    private Lifted withValues(Lifted input, Set<Column> read) {
        Set<Column> all = new LinkedHashSet<>(read);
        all.addAll(correlation.readBy(input.conditions));
        Lifted values = distinct(all);
        Plan joined =
                new Join(input.plan, values.plan, Join.Kind.INNER, values.localize(Logical.and(input.conditions)));
        return new Lifted(joined, values.conditions, values.values);
    }

    /** The distinct combinations of the outer columns. It reads the outer query once more. */
    private Lifted distinct(Set<Column> columns) {
        Plan source = Set.copyOf(base.columns()).containsAll(columns) ? base : rows;
        countAgain(source);
        Map<Column, Column> values = freshFor(columns);
        List<Named<Expression>> keys = new ArrayList<>();
        values.forEach((outer, value) -> keys.add(new Named<>(value, outer)));
        columns.forEach(Grouping::checkKey);
        return holding(new Aggregate(source, keys, null, List.of()), values);
    }

    private Lifted holding(Plan plan, Map<Column, Column> values) {
        List<Expression> conditions = new ArrayList<>();
        values.forEach((outer, value) -> conditions.add(environment.call("<=>", outer, value)));
        return new Lifted(plan, conditions, values);
    }

    /** Nesting doubles a plan at each such reading, so each counts against the query's limit. */
    private void countAgain(Plan plan) {
        environment.limits().expand();
        plan.inputs().forEach(this::countAgain);
    }

    private static Map<Column, Column> freshFor(Collection<Column> columns) {
        Map<Column, Column> fresh = new LinkedHashMap<>();
        columns.forEach(column -> fresh.put(column, Column.fresh(column.name(), column.type(), column.nullable())));
        return fresh;
    }

    private static MullionException unsupported(String place) {
        return Condition.UNSUPPORTED_FEATURE.error(
                "A correlated subquery cannot use a column of the outer query %s.", place);
    }
}
