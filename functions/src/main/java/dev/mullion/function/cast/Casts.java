package dev.mullion.function.cast;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.OnFailure;
import dev.mullion.function.kernel.UnparsedValues;
import org.jspecify.annotations.Nullable;

/** Binds conversions between types. A cast to the type that a value has already is the value itself. */
public final class Casts {
    public static final Condition DATATYPE_MISMATCH = new Condition("DATATYPE_MISMATCH", "42K09");

    private Casts() {}

    /** {@code CAST(value AS type)} in the context's ANSI mode. A pair of types that Spark refuses is an error. */
    public static Expression explicit(Expression value, DataType type, BindContext context) {
        return convert(value, type, context, context.onInvalid());
    }

    /** {@code TRY_CAST(value AS type)}. */
    public static Expression orNull(Expression value, DataType type, BindContext context) {
        throw new UnsupportedOperationException();
    }

    /** As {@link #explicit}, with the given outcome for a value that cannot be converted. */
    public static Expression convert(Expression value, DataType type, BindContext context, OnFailure onFailure) {
        throw new UnsupportedOperationException();
    }

    /** The text of {@code CAST(literal AS STRING)}, or null. */
    public static @Nullable String text(Literal literal, BindContext context) {
        return (String) Evaluator.fold(explicit(literal, ScalarType.STRING, context), new UnparsedValues())
                .value();
    }
}
