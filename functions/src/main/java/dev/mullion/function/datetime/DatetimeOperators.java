package dev.mullion.function.datetime;

import static dev.mullion.columns.type.ScalarType.CALENDAR_INTERVAL;
import static dev.mullion.columns.type.ScalarType.DATE;
import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.columns.type.ScalarType.TIMESTAMP;
import static dev.mullion.columns.type.ScalarType.TIMESTAMP_NTZ;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.IntervalField;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.OnFailure;
import dev.mullion.time.Timestamps;
import dev.mullion.time.Zone;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Arithmetic on dates, timestamps and intervals. */
public final class DatetimeOperators {
    private static final DayTimeType DAYS = new DayTimeType(IntervalField.DAY, IntervalField.DAY);

    private final String name;
    private final BindContext context;
    private final OnFailure onFailure;
    private final OnFailure unreadable;
    private final IntervalOperators intervals;

    private DatetimeOperators(Invocation call, boolean orNull) {
        name = call.name();
        context = call.context();
        onFailure = orNull ? OnFailure.NULL : OnFailure.RAISE;
        unreadable = orNull ? OnFailure.NULL : context.onInvalid();
        intervals = new IntervalOperators(name, context, orNull);
    }

    /**
     * Binds one of {@code + - * / div negative positive abs sign}, as the call is named, or gives empty if no argument
     * is a date, a timestamp or an interval. Arguments that do not go together are an error.
     *
     * @param orNull whether this is the {@code try_} form, which gives null instead of failing
     */
    public static Optional<Expression> bind(Invocation call, boolean orNull) {
        DataType first = call.type(0);
        DataType last = call.type(call.count() - 1);
        if (!isTemporal(first) && !isTemporal(last)) {
            return Optional.empty();
        }
        DatetimeOperators operators = new DatetimeOperators(call, orNull);
        Expression result = call.count() == 1
                ? operators.intervals.unary(call.argument(0))
                : operators.binary(call.argument(0), call.argument(1));
        if (result != null) {
            return Optional.of(result);
        }
        if (call.count() == 1) {
            throw call.mismatch(0, "a number, or a year-month or day-time interval");
        }
        throw Invocation.DATATYPE_MISMATCH
                .sub(first.equals(last) ? "BINARY_OP_WRONG_TYPE" : "BINARY_OP_DIFF_TYPES")
                .error("There is no operator %s %s %s.", first.sql(), call.name(), last.sql());
    }

    /**
     * The column name that Spark generates for a binary operator that has been bound, if it is not the usual
     * {@code (left operator right)}. Spark names these after the expression that the types choose.
     */
    public static Optional<String> columnName(
            String operator, DataType leftType, DataType rightType, String left, String right) {
        if (isSwapped(operator, leftType, rightType)) {
            return columnName(operator, rightType, leftType, right, left)
                    .or(() -> Optional.of(Naming.INFIX.of(operator, List.of(right, left))));
        }
        boolean adds = operator.equals("+");
        if (!adds && !operator.equals("-")) {
            String function = operator.equals("*") ? "multiply_interval" : "divide_interval";
            return leftType == CALENDAR_INTERVAL
                    ? Optional.of(Naming.CALL.of(function, List.of(left, right)))
                    : Optional.empty();
        }
        if (leftType == DATE && rightType.isIntegral()) {
            return Optional.of(Naming.CALL.of(adds ? "date_add" : "date_sub", List.of(left, right)));
        }
        if (leftType == DATE && rightType.equals(DAYS)) {
            String days = "extractansiintervaldays(" + right + ")";
            return Optional.of(Naming.CALL.of("date_add", List.of(left, adds ? days : "(- " + days + ")")));
        }
        boolean moves = isPoint(leftType)
                && (rightType.isInterval() || (adds && rightType == ScalarType.NULL && leftType != STRING));
        return moves ? Optional.of(left + " " + operator + " " + right) : Optional.empty();
    }

    private static boolean isTemporal(DataType type) {
        return type.isDatetime() || type.isInterval();
    }

    /** Whether an interval can move a value of this type. */
    private static boolean isPoint(DataType type) {
        return type.isDatetime() || type == STRING;
    }

    /** Whether the operands change places, so that what is moved or scaled comes first. */
    private static boolean isSwapped(String operator, DataType left, DataType right) {
        return switch (operator) {
            case "+" -> !isPoint(left) && (right.isDatetime() || (right == STRING && left.isInterval()));
            case "*" -> !left.isInterval() && right.isInterval();
            default -> false;
        };
    }

    private @Nullable Expression binary(Expression left, Expression right) {
        if (isSwapped(name, left.type(), right.type())) {
            return binary(right, left);
        }
        boolean adds = name.equals("+");
        if (!adds && !name.equals("-")) {
            return intervals.scale(left, right);
        }
        if (isPoint(left.type()) && right.type().isInterval()) {
            return move(left, adds ? right : intervals.negate(right));
        }
        if (left.type() == DATE && DateArithmetic.countsDays(right.type())) {
            Kernel kernel = adds ? DateArithmeticLoops.addDays() : DateArithmeticLoops.subtractDays();
            return Call.of(name, DATE, kernel, left, Casts.explicit(right, INT, context));
        }
        if (!left.type().isDatetime() && !right.type().isDatetime()) {
            return intervals.sum(left, right);
        }
        if (adds) {
            return right.type() == ScalarType.NULL ? move(left, new Literal(null, DayTimeType.DAY_TO_SECOND)) : null;
        }
        return difference(left, right);
    }

    private Expression call(DataType type, Kernel kernel, Expression... arguments) {
        return Call.of(name, type, kernel, arguments).onFailure(onFailure);
    }

    private @Nullable Expression move(Expression point, Expression interval) {
        DataType by = interval.type();
        if (point.type() == STRING) {
            return by instanceof YearMonthType
                    ? null
                    : Casts.explicit(
                            moveTimestamp(Casts.convert(point, TIMESTAMP, context, unreadable), interval),
                            STRING,
                            context);
        }
        if (point.type() != DATE) {
            return moveTimestamp(point, interval);
        }
        if (by instanceof YearMonthType) {
            return call(DATE, DateArithmeticLoops.addMonths(), point, interval);
        }
        if (by == CALENDAR_INTERVAL) {
            return call(
                    DATE, TimestampArithmeticLoops.addCalendarToDate(context.zone(), context.ansi()), point, interval);
        }
        return by.equals(DAYS)
                ? call(DATE, TimestampArithmeticLoops.addWholeDays(), point, interval)
                : moveTimestamp(Casts.explicit(point, TIMESTAMP, context), interval);
    }

    private Expression moveTimestamp(Expression timestamp, Expression interval) {
        DataType type = timestamp.type();
        Zone zone = Arguments.zoneOf(timestamp, context);
        if (interval.type() instanceof YearMonthType) {
            return call(type, TimestampArithmeticLoops.addMonths(zone), timestamp, interval);
        }
        if (interval.type() == CALENDAR_INTERVAL) {
            return call(type, TimestampArithmeticLoops.addCalendar(zone), timestamp, interval);
        }
        if (interval instanceof Literal literal
                && literal.value() instanceof Long length
                && Timestamps.isElapsed(length, zone)) {
            return call(type, TimestampArithmeticLoops.addElapsed(length), timestamp);
        }
        return call(type, TimestampArithmeticLoops.addDayTime(zone), timestamp, interval);
    }

    private @Nullable Expression difference(Expression end, Expression start) {
        List<DataType> types = List.of(end.type(), start.type());
        DataType common = types.contains(TIMESTAMP_NTZ) ? TIMESTAMP_NTZ : types.contains(TIMESTAMP) ? TIMESTAMP : DATE;
        // Without ANSI mode, Spark reads text only where a date is taken from it.
        boolean readsText = context.ansi() || start.type() == DATE;
        for (DataType type : types) {
            if (!type.isDatetime() && type != ScalarType.NULL && !(type == STRING && readsText)) {
                return null;
            }
        }
        Expression left = Casts.convert(end, common, context, unreadable);
        Expression right = Casts.convert(start, common, context, unreadable);
        return common == DATE
                ? call(DAYS, TimestampArithmeticLoops.subtractDates(), left, right)
                : call(
                        DayTimeType.DAY_TO_SECOND,
                        TimestampArithmeticLoops.subtractTimestamps(Arguments.zoneOf(left, context)),
                        left,
                        right);
    }
}
