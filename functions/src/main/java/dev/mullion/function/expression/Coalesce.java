package dev.mullion.function.expression;

import dev.mullion.columns.type.DataType;
import java.util.List;

/** The first of some values of one type that is not null. Each is evaluated only for the rows that reach it. */
public record Coalesce(List<Expression> children) implements Expression {
    public Coalesce {
        children = Children.of(children);
    }

    @Override
    public DataType type() {
        return children.getFirst().type();
    }

    @Override
    public boolean nullable() {
        return children.stream().allMatch(Expression::nullable);
    }

    @Override
    public Expression withChildren(List<Expression> others) {
        return new Coalesce(others);
    }
}
