package dev.mullion.planner.optimizer;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.planner.plan.Named;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts values in the place of the columns that hold them, and folds what that makes constant. */
final class Substitution {
    /** Only values of up to so many nodes go inside other expressions, so a chain of projections stays shallow. */
    private static final int MAX_NODES = 100;

    private final Map<Column, Expression> values = new HashMap<>();

    Substitution(List<Named<Expression>> definitions) {
        for (Named<Expression> definition : definitions) {
            values.put(definition.column(), definition.value());
        }
    }

    /** Matches the two lists by position. */
    Substitution(List<Column> columns, List<? extends Expression> replacements) {
        for (int i = 0; i < columns.size(); i++) {
            values.put(columns.get(i), replacements.get(i));
        }
    }

    Expression apply(Expression expression) {
        if (expression instanceof Column column) {
            return values.getOrDefault(column, column);
        }
        Expression replaced = expression.mapChildren(this::apply);
        return replaced == expression ? expression : FoldConstants.foldRoot(replaced);
    }

    List<Expression> apply(List<Expression> expressions) {
        List<Expression> replaced = new ArrayList<>();
        for (Expression expression : expressions) {
            replaced.add(apply(expression));
        }
        return replaced;
    }

    /** Whether the column's value takes any work. */
    boolean computes(Column column) {
        Expression value = apply(column);
        return !(value instanceof Column || value instanceof Literal);
    }

    static boolean isSmall(Expression expression) {
        return expression.parts() <= MAX_NODES;
    }
}
