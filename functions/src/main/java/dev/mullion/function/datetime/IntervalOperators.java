package dev.mullion.function.datetime;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.CALENDAR_INTERVAL;
import static dev.mullion.columns.type.ScalarType.DOUBLE;
import static dev.mullion.columns.type.ScalarType.STRING;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.cast.Coercion;
import dev.mullion.function.cast.Intervals;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.OnFailure;
import org.jspecify.annotations.Nullable;

/** Binds an operator whose operands are intervals and numbers. Each method gives null if the types do not fit. */
record IntervalOperators(String name, BindContext context, boolean orNull) {
    @Nullable
    Expression unary(Expression value) {
        DataType type = value.type();
        if (!Intervals.isSql(type) && type != CALENDAR_INTERVAL) {
            return null;
        }
        if (name.equals("positive") || name.equals("negative")) {
            return name.equals("positive") ? value : negate(value);
        }
        if (type == CALENDAR_INTERVAL) {
            return null;
        }
        if (name.equals("abs")) {
            return call(
                    type,
                    type instanceof YearMonthType
                            ? IntervalArithmeticLoops.absoluteMonths()
                            : IntervalArithmeticLoops.absoluteMicros(),
                    value);
        }
        return call(DOUBLE, IntervalArithmeticLoops.sign(), length(value));
    }

    Expression negate(Expression interval) {
        if (interval instanceof Literal literal && literal.value() instanceof Long micros && micros != Long.MIN_VALUE) {
            return new Literal(-micros, interval.type()); // A literal gets the fastest addition to a timestamp.
        }
        return interval.type() == CALENDAR_INTERVAL
                ? call(CALENDAR_INTERVAL, CalendarArithmeticLoops.negate(exact()), interval)
                : onLengths(interval.type(), IntervalArithmeticLoops.negate(), length(interval));
    }

    /** Binds {@code +} or {@code -}. */
    @Nullable
    Expression sum(Expression left, Expression right) {
        boolean adds = name.equals("+");
        if (left.type() == CALENDAR_INTERVAL && right.type() == CALENDAR_INTERVAL) {
            return call(CALENDAR_INTERVAL, CalendarArithmeticLoops.add(adds ? 1 : -1, exact()), left, right);
        }
        DataType type = span(left.type(), right.type());
        Kernel kernel = adds ? IntervalArithmeticLoops.add() : IntervalArithmeticLoops.subtract();
        return type == null ? null : onLengths(type, kernel, length(left), length(right));
    }

    /** Binds {@code *}, {@code /} or {@code div}, with the interval on the left. */
    @Nullable
    Expression scale(Expression interval, Expression by) {
        if (name.equals("div")) {
            return span(interval.type(), by.type()) == null
                    ? null
                    : Call.of(name, BIGINT, IntervalArithmeticLoops.wholeQuotient(), length(interval), length(by))
                            .onFailure(onInvalid());
        }
        boolean multiplies = name.equals("*");
        boolean isNumber = by.type().isNumeric() || by.type() == STRING || by.type() == ScalarType.NULL;
        if (!isNumber || (!multiplies && !name.equals("/"))) {
            return null;
        }
        if (interval.type() == CALENDAR_INTERVAL) {
            Kernel kernel =
                    multiplies ? CalendarArithmeticLoops.multiply(exact()) : CalendarArithmeticLoops.divide(exact());
            return Call.of(name, CALENDAR_INTERVAL, kernel, interval, Casts.convert(by, DOUBLE, context, onInvalid()))
                    .onFailure(onInvalid());
        }
        return Intervals.isSql(interval.type()) ? scaleLength(interval, by, multiplies) : null;
    }

    private Expression scaleLength(Expression interval, Expression by, boolean multiplies) {
        DataType type =
                interval.type() instanceof YearMonthType ? YearMonthType.YEAR_TO_MONTH : DayTimeType.DAY_TO_SECOND;
        if (by.type().isIntegral()) {
            Kernel kernel = multiplies ? IntervalArithmeticLoops.multiply() : IntervalArithmeticLoops.divide();
            return onLengths(type, kernel, length(interval), Casts.explicit(by, BIGINT, context));
        }
        if (by.type() instanceof DecimalType decimal) {
            Kernel kernel = multiplies
                    ? IntervalArithmeticLoops.multiplyByDecimal(decimal.scale())
                    : IntervalArithmeticLoops.divideByDecimal(decimal.scale());
            return onLengths(type, kernel, length(interval), Intervals.wideDecimal(by, context));
        }
        Kernel kernel =
                multiplies ? IntervalArithmeticLoops.multiplyByDouble() : IntervalArithmeticLoops.divideByDouble();
        return onLengths(type, kernel, length(interval), Casts.convert(by, DOUBLE, context, onInvalid()));
    }

    /** The type with the fields of both, if they are intervals of one kind or a bare NULL. */
    private @Nullable DataType span(DataType left, DataType right) {
        return Coercion.tightestType(left, right, context)
                .filter(Intervals::isSql)
                .orElse(null);
    }

    private Expression length(Expression interval) {
        return interval.type() == ScalarType.NULL ? new Literal(null, BIGINT) : Intervals.length(interval, context);
    }

    /** Applies a kernel that gives a length, as an interval of {@code type}. */
    private Expression onLengths(DataType type, Kernel kernel, Expression... arguments) {
        return type instanceof YearMonthType
                ? call(type, IntervalArithmeticLoops.months(), call(BIGINT, kernel, arguments))
                : call(type, kernel, arguments);
    }

    private Expression call(DataType type, Kernel kernel, Expression... arguments) {
        return Call.of(name, type, kernel, arguments).onFailure(orNull ? OnFailure.NULL : OnFailure.RAISE);
    }

    private boolean exact() {
        return orNull || context.ansi();
    }

    private OnFailure onInvalid() {
        return orNull ? OnFailure.NULL : context.onInvalid();
    }
}
