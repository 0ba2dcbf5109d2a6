package dev.mullion.function.cast;

import static dev.mullion.columns.type.ScalarType.STRING;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.DataType;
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
        return bind(value, type, new Conversion(context, true, OnFailure.NULL));
    }

    /** As {@link #explicit}, with the given outcome for a value that cannot be converted. */
    public static Expression convert(Expression value, DataType type, BindContext context, OnFailure onFailure) {
        return bind(value, type, new Conversion(context, context.ansi(), onFailure));
    }

    /** The text of {@code CAST(literal AS STRING)}, or null. */
    public static @Nullable String text(Literal literal, BindContext context) {
        return (String) Evaluator.fold(explicit(literal, STRING, context), new UnparsedValues())
                .value();
    }

    private static Expression bind(Expression value, DataType type, Conversion conversion) {
        return conversion.of(value, type).orElseThrow(() -> refusal(value, type, conversion));
    }

    private static MullionException refusal(Expression value, DataType type, Conversion conversion) {
        boolean needsAnsiOff = conversion.onFailure() == OnFailure.RAISE
                && new Conversion(conversion.context(), false, OnFailure.NULL)
                        .of(value, type)
                        .isPresent();
        MullionException refusal = DATATYPE_MISMATCH
                .sub(needsAnsiOff ? "CAST_WITH_CONF_SUGGESTION" : "CAST_WITHOUT_SUGGESTION")
                .error("%s cannot be cast to %s.", value.type().sql(), type.sql());
        return needsAnsiOff ? refusal.hint("It can after SET " + Settings.ANSI + " = false.") : refusal;
    }
}
