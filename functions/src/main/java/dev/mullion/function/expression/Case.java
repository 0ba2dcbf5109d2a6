package dev.mullion.function.expression;

import dev.mullion.columns.type.DataType;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The value of the first condition that is true. Each part is evaluated only for the rows that reach it.
 *
 * @param children a condition and its value, any number of times, and then the value for all other rows
 */
public record Case(List<Expression> children) implements Expression {
    public Case {
        children = List.copyOf(children);
        if (children.size() % 2 == 0) {
            throw new IllegalArgumentException("a CASE without its last value");
        }
    }

    @Override
    public DataType type() {
        return children.getLast().type();
    }

    @Override
    public boolean nullable() {
        return children.getLast().nullable()
                || IntStream.range(0, children.size() / 2)
                        .anyMatch(branch -> children.get(2 * branch + 1).nullable());
    }

    @Override
    public Expression withChildren(List<Expression> others) {
        return new Case(others);
    }
}
