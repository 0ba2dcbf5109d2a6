package dev.mullion.function.expression;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import java.util.ArrayList;
import java.util.List;

/** AND or OR of any number of conditions. A condition is evaluated only for the rows that are still undecided. */
public record Logical(boolean isAnd, List<Expression> children) implements Expression {
    public Logical {
        children = Children.of(children);
    }

    public static Expression and(List<? extends Expression> conditions) {
        return of(true, conditions);
    }

    public static Expression or(List<? extends Expression> conditions) {
        return of(false, conditions);
    }

    /** The conditions that all hold where {@code condition} does. */
    public static List<Expression> conjuncts(Expression condition) {
        if (condition instanceof Logical logical && logical.isAnd) {
            return logical.children;
        }
        return condition.equals(Literal.TRUE) ? List.of() : List.of(condition);
    }

    private static Expression of(boolean isAnd, List<? extends Expression> conditions) {
        List<Expression> flat = new ArrayList<>();
        for (Expression condition : conditions) {
            if (condition instanceof Logical logical && logical.isAnd == isAnd) {
                flat.addAll(logical.children);
            } else {
                flat.add(condition);
            }
        }
        if (flat.isEmpty()) {
            return isAnd ? Literal.TRUE : Literal.FALSE;
        }
        return flat.size() == 1 ? flat.getFirst() : new Logical(isAnd, flat);
    }

    @Override
    public DataType type() {
        return ScalarType.BOOLEAN;
    }

    @Override
    public boolean nullable() {
        return children.stream().anyMatch(Expression::nullable);
    }

    @Override
    public Expression withChildren(List<Expression> conditions) {
        return of(isAnd, conditions);
    }
}
