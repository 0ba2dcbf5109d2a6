package dev.mullion.function.cast;

import dev.mullion.columns.type.DataType;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.OnFailure;
import java.util.Optional;

/** The casts from or to a date, a timestamp or an interval. */
final class DatetimeCasts {
    private DatetimeCasts() {}

    /**
     * The cast, or empty if Spark refuses this pair of types. The types differ, neither is nested or NULL, and at least
     * one is a date, timestamp or interval type.
     *
     * @param ansi whether ANSI mode's table of casts applies, as it always does for TRY_CAST
     */
    static Optional<Expression> convert(
            Expression value, DataType type, BindContext context, boolean ansi, OnFailure onFailure) {
        throw new UnsupportedOperationException();
    }
}
