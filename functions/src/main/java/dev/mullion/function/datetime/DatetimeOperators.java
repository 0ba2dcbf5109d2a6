package dev.mullion.function.datetime;

import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Expression;
import java.util.Optional;

/** Arithmetic on dates, timestamps and intervals. */
public final class DatetimeOperators {
    private DatetimeOperators() {}

    /**
     * Binds one of {@code + - * / div negative positive abs sign}, as the call is named, or gives empty if no argument
     * is a date, a timestamp or an interval. Arguments that do not go together are an error.
     *
     * @param orNull whether this is the {@code try_} form, which gives null instead of failing
     */
    public static Optional<Expression> bind(Invocation call, boolean orNull) {
        throw new UnsupportedOperationException();
    }
}
