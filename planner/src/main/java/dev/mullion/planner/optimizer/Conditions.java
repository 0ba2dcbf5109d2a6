package dev.mullion.planner.optimizer;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Logical;
import dev.mullion.function.general.condition.InSet;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What can be told of a condition without any rows. */
final class Conditions {
    private static final Set<String> NULL_FOR_NULL =
            Set.of("=", "<", "<=", ">", ">=", "not", "cast", "in", "like", "+", "-", "*", "/");
    private static final Set<String> NEVER_FAILING =
            Set.of("=", "<=>", "<", "<=", ">", ">=", "not", "isnull", "isnotnull");

    private Conditions() {}

    /** Removes from {@code conditions} those that read only {@code columns}, and returns them in order. */
    static List<Expression> takeThoseOn(Set<Column> columns, List<Expression> conditions) {
        List<Expression> taken = new ArrayList<>();
        List<Expression> others = new ArrayList<>();
        for (Expression condition : conditions) {
            (columns.containsAll(condition.columns()) ? taken : others).add(condition);
        }
        conditions.clear();
        conditions.addAll(others);
        return taken;
    }

    static Plan filter(Plan input, List<Expression> conditions) {
        return conditions.isEmpty() ? input : new Filter(input, Logical.and(conditions));
    }

    static boolean isNeverTrue(Expression condition) {
        if (condition instanceof Logical logical) {
            return logical.isAnd()
                    ? logical.children().stream().anyMatch(Conditions::isNeverTrue)
                    : logical.children().stream().allMatch(Conditions::isNeverTrue);
        }
        return (condition instanceof Literal literal && Boolean.FALSE.equals(literal.value()))
                || isAlwaysNull(condition);
    }

    /** Whether the expression only compares columns and constants, which is cheap and raises no error. */
    static boolean onlyCompares(Expression expression) {
        return (!(expression instanceof Call call) || NEVER_FAILING.contains(call.name()))
                && expression.children().stream().allMatch(Conditions::onlyCompares);
    }

    /** Whether no row can make the expression raise an error. */
    static boolean neverFails(Expression expression) {
        Expression value = unwidened(expression);
        return (!(value instanceof Call call) || NEVER_FAILING.contains(call.name()) || call.kernel() instanceof InSet)
                && value.children().stream().allMatch(Conditions::neverFails);
    }

    /** The expression without a cast that makes an integer wider. */
    static Expression unwidened(Expression expression) {
        return expression instanceof Call call
                        && call.name().equals("cast")
                        && call.type() == ScalarType.BIGINT
                        && call.arguments().getFirst().type().isIntegral()
                ? call.arguments().getFirst()
                : expression;
    }

    /** Whether the condition is known to drop each row in which all of {@code columns} are null. */
    static boolean rejectsNulls(Expression condition, Set<Column> columns) {
        List<Column> read =
                condition.columns().stream().filter(columns::contains).toList();
        List<Literal> nulls =
                read.stream().map(column -> new Literal(null, column.type())).toList();
        return isNeverTrue(new Substitution(read, nulls).apply(condition));
    }

    private static boolean isAlwaysNull(Expression expression) {
        if (expression instanceof Call call) {
            return call.nullable()
                    && NULL_FOR_NULL.contains(call.name())
                    && call.arguments().stream().anyMatch(Conditions::isAlwaysNull);
        }
        return expression instanceof Literal literal && literal.value() == null;
    }
}
