package dev.mullion.function.expression;

import dev.mullion.columns.type.DataType;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.OnFailure;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A kernel applied to arguments that are all evaluated first.
 *
 * @param name what EXPLAIN and errors call it. The optimizer knows {@code cast}, {@code not}, {@code isnull},
 *     {@code isnotnull} and the comparisons {@code = <=> < <= > >=}, whose two arguments have one type.
 * @param constants those written arguments that the kernel holds, such as the places of {@code round}. They only
 *     describe the call, and play no part in its equality.
 */
public record Call(
        String name,
        Kernel kernel,
        List<Expression> arguments,
        DataType type,
        boolean nullable,
        OnFailure onFailure,
        List<Literal> constants)
        implements Expression {
    public Call {
        arguments = Children.of(arguments);
    }

    public Call(
            String name,
            Kernel kernel,
            List<Expression> arguments,
            DataType type,
            boolean nullable,
            OnFailure onFailure) {
        this(name, kernel, arguments, type, nullable, onFailure, List.of());
    }

    /** A call that is null where an argument is, and raises its failures. */
    public static Call of(String name, DataType type, Kernel kernel, Expression... arguments) {
        return of(name, type, kernel, List.of(arguments));
    }

    public static Call of(String name, DataType type, Kernel kernel, List<Expression> arguments) {
        boolean nullable = kernel.addsNulls();
        for (Expression argument : arguments) {
            nullable |= argument.nullable();
        }
        return new Call(name, kernel, arguments, type, nullable, OnFailure.RAISE);
    }

    /** This call with another outcome for the rows that its own kernel refuses. */
    public Call onFailure(OnFailure outcome) {
        return new Call(name, kernel, arguments, type, nullable || outcome != OnFailure.RAISE, outcome, constants);
    }

    /** This call, for a kernel that gives a value even for null arguments. */
    public Call neverNull() {
        return new Call(name, kernel, arguments, type, false, onFailure, constants);
    }

    /** This call, knowing which of the arguments that it was written with have gone into its kernel. */
    public Call writtenWith(List<Expression> written) {
        Set<Expression> passed = new HashSet<>(arguments);
        List<Literal> held = written.stream()
                .filter(argument -> argument instanceof Literal && !passed.contains(argument))
                .map(Literal.class::cast)
                .toList();
        return new Call(name, kernel, arguments, type, nullable, onFailure, held);
    }

    @Override
    public List<Expression> children() {
        return arguments;
    }

    @Override
    public Call withChildren(List<Expression> children) {
        return new Call(name, kernel, children, type, nullable, onFailure, constants);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Call call
                        && nullable == call.nullable
                        && onFailure == call.onFailure
                        && name.equals(call.name)
                        && type.equals(call.type)
                        && kernel.equals(call.kernel)
                        && arguments.equals(call.arguments));
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, kernel, arguments, type, nullable, onFailure);
    }
}
