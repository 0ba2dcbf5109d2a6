package dev.mullion.function.expression;

import dev.mullion.columns.type.DataType;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The value of the first condition that is true. Each part is evaluated only for the rows that reach it. It stores
 * its type, because a loop may nest thousands.
 */
public final class Case implements Expression {
    private static final long serialVersionUID = 1;

    private final List<Expression> children;
    private final DataType type;
    private final boolean nullable;

    /** @param children a condition and its value, any number of times, and then the value for all other rows */
    public Case(List<Expression> children) {
        if (children.size() % 2 == 0) {
            throw new IllegalArgumentException("a CASE without its last value");
        }
        this.children = Children.of(children);
        type = children.getLast().type();
        nullable = children.getLast().nullable()
                || IntStream.range(0, children.size() / 2)
                        .anyMatch(branch -> children.get(2 * branch + 1).nullable());
    }

    @Override
    public List<Expression> children() {
        return children;
    }

    @Override
    public DataType type() {
        return type;
    }

    @Override
    public boolean nullable() {
        return nullable;
    }

    @Override
    public Expression withChildren(List<Expression> others) {
        return new Case(others);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Case cases && children.equals(cases.children);
    }

    @Override
    public int hashCode() {
        return children.hashCode();
    }

    @Override
    public String toString() {
        return "Case" + children;
    }
}
