package dev.mullion.function.cast;

import dev.mullion.columns.type.DataType;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Expression;
import java.util.List;
import java.util.Optional;

/** Spark's rules for the casts that a query implies, in ANSI mode and without it. */
public final class Coercion {
    private Coercion() {}

    /**
     * The argument as a parameter of type {@code wanted} takes it, or empty if no cast is implied. A string that is
     * cast to a date or a timestamp here fails as {@link BindContext#onUnparsed} says.
     */
    public static Optional<Expression> forParameter(Expression argument, DataType wanted, BindContext context) {
        throw new UnsupportedOperationException();
    }

    /** The type that holds values of all the types, as for UNION, CASE and coalesce. */
    public static Optional<DataType> commonType(List<DataType> types, BindContext context) {
        throw new UnsupportedOperationException();
    }

    /** As {@link #commonType}, but a string goes only with strings, as for VALUES. */
    public static Optional<DataType> commonTypeWithoutStrings(List<DataType> types, BindContext context) {
        throw new UnsupportedOperationException();
    }
}
