package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.JOIN_CONDITION_IS_NOT_BOOLEAN_TYPE;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Logical;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.syntax.Expr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Binds the ON clause of a join. Each subquery in it is joined beforehand to the side whose columns it reads. */
final class JoinCondition {
    /** Makes the node that joins two plans. */
    interface Maker {
        Plan join(Plan left, Plan right, Expression condition);
    }

    private final Scope both;
    private final Environment environment;
    private final Join.Kind kind;
    private final List<Expression> conditions = new ArrayList<>();

    /** The conjuncts whose subqueries read both sides, and so filter the pairs. */
    private final List<UnaryOperator<Plan>> afterwards = new ArrayList<>();

    private Plan left;
    private Plan right;

    JoinCondition(Expr written, Resolved left, Resolved right, Join.Kind kind, Environment environment) {
        this.environment = environment;
        this.kind = kind;
        this.left = left.plan();
        this.right = right.plan();
        both = new Scope(Lists.concat(left.scope().entries(), right.scope().entries()), environment);
        add(written, false);
    }

    /** The join that {@code maker} makes of the sides and the condition. */
    Plan join(Maker maker) {
        Plan plan = maker.join(left, right, Logical.and(conditions));
        for (UnaryOperator<Plan> filter : afterwards) {
            plan = filter.apply(plan);
        }
        return plan;
    }

    private void add(Expr written, boolean isOperandOfAnd) {
        if (written instanceof Expr.Call call && call.name().equals("and")) {
            call.arguments().forEach(conjunct -> add(conjunct, true));
            return;
        }
        Block block = new Block(environment, both);
        Expression condition =
                asCondition(block.binder(Clause.JOIN).bind(written).value(), isOperandOfAnd, written);
        Plan pairs = new Join(left, right, Join.Kind.INNER, Literal.TRUE);
        Plan extended = block.extend(pairs);
        Set<Column> read = new HashSet<>();
        addRead(extended, pairs, read);
        if (Collections.disjoint(read, right.columns())) {
            left = block.extend(left);
        } else if (Collections.disjoint(read, left.columns())) {
            right = block.extend(right);
        } else if (kind == Join.Kind.INNER) {
            afterwards.add(joined -> new Filter(block.extend(joined), condition));
            return;
        } else {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("A subquery in the condition of a %s join can read the columns of only one side.", kind)
                    .at(written.position());
        }
        conditions.add(condition);
    }

    private Expression asCondition(Expression value, boolean isOperandOfAnd, Expr written) {
        if (value.type() == ScalarType.BOOLEAN) {
            return value;
        }
        if (isOperandOfAnd) {
            return environment.call("and", value, Literal.TRUE);
        }
        throw JOIN_CONDITION_IS_NOT_BOOLEAN_TYPE
                .error(
                        "ON needs a condition, not a value of type %s.",
                        value.type().sql())
                .at(written.position());
    }

    /** Collects the columns that the nodes above {@code base} compute with, rather than only pass on. */
    private static void addRead(Plan plan, Plan base, Set<Column> read) {
        if (plan == base) {
            return;
        }
        for (Expression expression : plan.expressions()) {
            if (!(plan instanceof Project && expression instanceof Column)) {
                expression.collectColumns(read);
            }
        }
        plan.inputs().forEach(input -> addRead(input, base, read));
    }
}
