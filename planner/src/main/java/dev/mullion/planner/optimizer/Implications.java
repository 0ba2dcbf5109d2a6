package dev.mullion.planner.optimizer;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Logical;
import dev.mullion.planner.plan.JoinKey;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds conditions that follow from others and can be tested earlier. None of them can fail, so it does not matter
 * which rows they meet.
 */
final class Implications {
    private Implications() {}

    /** The conjuncts of a condition, where {@code (a AND b) OR (a AND c)} counts as {@code a AND (b OR c)}. */
    static List<Expression> conjuncts(Expression condition) {
        List<Expression> all = new ArrayList<>();
        for (Expression conjunct : Logical.conjuncts(condition)) {
            all.addAll(conjunct instanceof Logical alternatives ? factors(alternatives) : List.of(conjunct));
        }
        return all;
    }

    private static List<Expression> factors(Logical alternatives) {
        Set<Expression> common =
                new LinkedHashSet<>(Logical.conjuncts(alternatives.children().getFirst()));
        for (int i = 1; i < alternatives.children().size() && !common.isEmpty(); i++) {
            common.retainAll(Logical.conjuncts(alternatives.children().get(i)));
        }
        common.removeIf(factor -> !Conditions.neverFails(factor));
        if (common.isEmpty()) {
            return List.of(alternatives);
        }
        List<Expression> rests = alternatives.children().stream()
                .map(alternative -> Logical.and(Logical.conjuncts(alternative).stream()
                        .filter(conjunct -> !common.contains(conjunct))
                        .toList()))
                .toList();
        List<Expression> factors = new ArrayList<>(common);
        if (!rests.contains(Literal.TRUE)) {
            factors.add(Logical.or(rests));
        }
        return factors;
    }

    /** What conditions that also read other columns demand of {@code side} alone. */
    static List<Expression> on(Set<Column> side, List<Expression> conditions) {
        List<Expression> implied = new ArrayList<>();
        for (Expression condition : conditions) {
            implied.addAll(Logical.conjuncts(on(side, condition)));
        }
        return implied;
    }

    private static Expression on(Set<Column> side, Expression condition) {
        if (!(condition instanceof Logical logical)) {
            return side.containsAll(condition.columns()) && Conditions.neverFails(condition) ? condition : Literal.TRUE;
        }
        return FoldConstants.foldRoot(
                logical.isAnd()
                        ? Logical.and(on(side, logical.children()))
                        : Logical.or(logical.children().stream()
                                .map(child -> on(side, child))
                                .toList()));
    }

    /** What conditions on the left columns of keys demand of the right columns that are to match them. */
    static List<Expression> across(List<JoinKey> keys, List<Expression> conditions) {
        List<Expression> implied = new ArrayList<>();
        for (JoinKey key : keys) {
            if (key.left() instanceof Column from && key.right() instanceof Column to) {
                for (Expression condition : conditions) {
                    if (condition.columns().equals(Set.of(from)) && Conditions.neverFails(condition)) {
                        implied.add(replace(condition, to));
                    }
                }
            }
        }
        return implied;
    }

    private static Expression replace(Expression expression, Column column) {
        return expression instanceof Column ? column : expression.mapChildren(child -> replace(child, column));
    }
}
