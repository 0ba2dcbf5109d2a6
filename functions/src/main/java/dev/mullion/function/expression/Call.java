package dev.mullion.function.expression;

import dev.mullion.columns.type.DataType;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.OnFailure;
import java.util.List;

/**
 * A kernel applied to arguments that are all evaluated first.
 *
 * @param name what EXPLAIN and errors call it. The optimizer knows {@code cast}, {@code not}, {@code isnull},
 *     {@code isnotnull} and the comparisons {@code = <=> < <= > >=}, whose two arguments have one type.
 */
public record Call(
        String name, Kernel kernel, List<Expression> arguments, DataType type, boolean nullable, OnFailure onFailure)
        implements Expression {
    /** A call that is null where an argument is, and raises its failures. */
    public static Call of(String name, DataType type, Kernel kernel, Expression... arguments) {
        return of(name, type, kernel, List.of(arguments));
    }

    public static Call of(String name, DataType type, Kernel kernel, List<Expression> arguments) {
        boolean nullable = kernel.addsNulls();
        for (Expression argument : arguments) {
            nullable |= argument.nullable();
        }
        return new Call(name, kernel, List.copyOf(arguments), type, nullable, OnFailure.RAISE);
    }

    /** This call with another outcome for the rows that its own kernel refuses. */
    public Call onFailure(OnFailure outcome) {
        return new Call(name, kernel, arguments, type, nullable || outcome != OnFailure.RAISE, outcome);
    }

    /** This call, for a kernel that gives a value even for null arguments. */
    public Call neverNull() {
        return new Call(name, kernel, arguments, type, false, onFailure);
    }

    @Override
    public List<Expression> children() {
        return arguments;
    }

    @Override
    public Call withChildren(List<Expression> children) {
        return new Call(name, kernel, List.copyOf(children), type, nullable, onFailure);
    }
}
