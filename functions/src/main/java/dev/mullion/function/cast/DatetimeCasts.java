package dev.mullion.function.cast;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.BOOLEAN;
import static dev.mullion.columns.type.ScalarType.CALENDAR_INTERVAL;
import static dev.mullion.columns.type.ScalarType.DATE;
import static dev.mullion.columns.type.ScalarType.DOUBLE;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.columns.type.ScalarType.TIMESTAMP;
import static dev.mullion.columns.type.ScalarType.TIMESTAMP_NTZ;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.formats.text.SqlIntervals;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.OnFailure;
import dev.mullion.function.kernel.Screened;
import dev.mullion.time.Zone;
import dev.mullion.time.interval.IntervalField;
import dev.mullion.time.text.SpecialValue;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The casts from or to a date, a timestamp or an interval. */
final class DatetimeCasts {
    private static final DecimalType SECONDS = new DecimalType(19, 6);

    private final BindContext context;
    private final Zone zone;
    private final boolean ansi;
    private final OnFailure onFailure;

    private DatetimeCasts(BindContext context, boolean ansi, OnFailure onFailure) {
        this.context = context;
        this.zone = context.zone();
        this.ansi = ansi;
        this.onFailure = onFailure;
    }

    /**
     * The cast, or empty if Spark refuses this pair of types. The types differ, neither is nested or NULL, and at least
     * one is a date, timestamp or interval type.
     *
     * @param ansi whether ANSI mode's table of casts applies, as it always does for TRY_CAST
     */
    static Optional<Expression> convert(
            Expression value, DataType type, BindContext context, boolean ansi, OnFailure onFailure) {
        // Turning ANSI mode off does not make casts of year-month and day-time intervals lenient.
        boolean strict = !ansi && (Intervals.isSql(value.type()) || Intervals.isSql(type));
        DatetimeCasts casts = new DatetimeCasts(context, ansi, strict ? OnFailure.RAISE : onFailure);
        return Optional.ofNullable(casts.cast(value, type));
    }

    private @Nullable Expression cast(Expression value, DataType type) {
        DataType source = value.type();
        if (source == STRING) {
            return fromString(value, type);
        }
        if (type == STRING) {
            return Call.of("cast", STRING, printer(source), value);
        }
        if (Intervals.isSql(source)) {
            return fromInterval(value, type);
        }
        if (Intervals.isSql(type)) {
            return numberToInterval(value, type);
        }
        if (source == TIMESTAMP) {
            return fromTimestamp(value, type);
        }
        if (type == TIMESTAMP) {
            return toTimestamp(value);
        }
        if (source == DATE && type == TIMESTAMP_NTZ) {
            return call(type, TimestampConversionsLoops.midnight(), value);
        }
        if (source == TIMESTAMP_NTZ && type == DATE) {
            return Call.of("cast", type, TimestampConversionsLoops.date(Zone.UTC), value);
        }
        return source == DATE && !ansi && (type.isNumeric() || type == BOOLEAN) ? new Literal(null, type) : null;
    }

    private Call call(DataType type, Kernel kernel, Expression value) {
        return Call.of("cast", type, kernel, value).onFailure(onFailure);
    }

    private @Nullable Expression fromString(Expression text, DataType type) {
        if (Intervals.isSql(type)) {
            return type instanceof YearMonthType
                    ? call(type, DatetimeTextConversionsLoops.parseYearMonth(type), text)
                    : call(type, DatetimeTextConversionsLoops.parseDayTime(type), text);
        }
        if (type == CALENDAR_INTERVAL) {
            return Call.of("cast", type, DatetimeTextConversionsLoops.parseCalendar(), text)
                    .onFailure(OnFailure.NULL);
        }
        SpecialValue special = text instanceof Literal literal && literal.value() instanceof String word
                ? SpecialValue.find(word)
                : null;
        if (type == DATE) {
            return special == null
                    ? call(
                            type,
                            new Screened(
                                    DatetimeTextConversionsLoops.isDate(), DatetimeTextConversionsLoops.parseDate()),
                            text)
                    : new Literal(special.date(context.now(), zone), type);
        }
        if (type == TIMESTAMP) {
            return special == null
                    ? call(
                            type,
                            new Screened(
                                    DatetimeTextConversionsLoops.isTimestamp(zone),
                                    DatetimeTextConversionsLoops.parseTimestamp(zone)),
                            text)
                    : new Literal(special.instant(context.now(), zone), type);
        }
        return special == null
                ? call(
                        type,
                        new Screened(DatetimeTextConversionsLoops.isLocal(), DatetimeTextConversionsLoops.parseLocal()),
                        text)
                : new Literal(special.local(context.now(), zone), type);
    }

    private Kernel printer(DataType source) {
        if (source instanceof YearMonthType) {
            return DatetimeTextConversionsLoops.printYearMonth(source);
        }
        if (source instanceof DayTimeType) {
            return DatetimeTextConversionsLoops.printDayTime(source);
        }
        if (source == CALENDAR_INTERVAL) {
            return DatetimeTextConversionsLoops.printCalendar();
        }
        return source == DATE
                ? DatetimeTextConversionsLoops.printDate()
                : DatetimeTextConversionsLoops.printTimestamp(source == TIMESTAMP ? zone : Zone.UTC);
    }

    private @Nullable Expression fromTimestamp(Expression instant, DataType type) {
        if (type == DATE) {
            return Call.of("cast", type, TimestampConversionsLoops.date(zone), instant);
        }
        if (type == TIMESTAMP_NTZ) {
            return Call.of("cast", type, TimestampConversionsLoops.toLocal(zone), instant);
        }
        if (type.isIntegral()) {
            return narrow(Call.of("cast", BIGINT, TimestampConversionsLoops.wholeSeconds(), instant), type);
        }
        if (type.isNumeric()) {
            Expression seconds = Call.of("cast", DOUBLE, TimestampConversionsLoops.seconds(), instant);
            return Casts.convert(seconds, type, context, onFailure);
        }
        return type == BOOLEAN && !ansi ? Casts.explicit(Relabel.as(BIGINT, instant), type, context) : null;
    }

    private Expression narrow(Expression number, DataType integral) {
        return integral == BIGINT ? number : call(integral, IntervalConversionsLoops.narrow(integral), number);
    }

    private @Nullable Expression toTimestamp(Expression value) {
        DataType source = value.type();
        if (source == DATE) {
            return Call.of("cast", TIMESTAMP, TimestampConversionsLoops.startOfDay(zone), value);
        }
        if (source == TIMESTAMP_NTZ) {
            return Call.of("cast", TIMESTAMP, TimestampConversionsLoops.toInstant(zone), value);
        }
        if (source.isIntegral()) {
            return Call.of("cast", TIMESTAMP, TimestampConversionsLoops.ofWholeSeconds(), bigint(value));
        }
        if (source instanceof DecimalType decimal) {
            Kernel kernel = TimestampConversionsLoops.ofDecimalSeconds(decimal.scale());
            return Call.of("cast", TIMESTAMP, kernel, Intervals.wideDecimal(value, context));
        }
        if (source.isNumeric()) {
            return call(TIMESTAMP, TimestampConversionsLoops.ofSeconds(ansi), value);
        }
        return source == BOOLEAN && !ansi ? Relabel.as(TIMESTAMP, bigint(value)) : null;
    }

    private Expression bigint(Expression value) {
        return Casts.explicit(value, BIGINT, context);
    }

    private @Nullable Expression fromInterval(Expression interval, DataType type) {
        IntervalField unit = SqlIntervals.end(interval.type());
        Expression length = Intervals.length(interval, context);
        if (Intervals.isSql(type) && SqlIntervals.end(type).isYearMonth() == unit.isYearMonth()) {
            return ofLength(
                    Call.of("cast", BIGINT, IntervalConversionsLoops.truncate(SqlIntervals.end(type)), length), type);
        }
        Expression units = Call.of("cast", BIGINT, IntervalConversionsLoops.wholeUnits(unit), length);
        if (type.isIntegral()) {
            return narrow(units, type);
        }
        if (type instanceof DecimalType) {
            Expression number = unit == IntervalField.SECOND
                    ? Call.of("cast", SECONDS, IntervalConversionsLoops.decimalSeconds(), length)
                    : units;
            return Casts.convert(number, type, context, onFailure);
        }
        return null;
    }

    private @Nullable Expression numberToInterval(Expression number, DataType type) {
        long unit = SqlIntervals.end(type).size();
        if (number.type() instanceof DecimalType decimal) {
            Kernel kernel = IntervalConversionsLoops.ofDecimalUnits(decimal.scale(), unit, type);
            return ofLength(call(BIGINT, kernel, Intervals.wideDecimal(number, context)), type);
        }
        return number.type().isIntegral()
                ? ofLength(call(BIGINT, IntervalConversionsLoops.ofUnits(unit, type), bigint(number)), type)
                : null;
    }

    private Expression ofLength(Expression length, DataType interval) {
        return interval instanceof YearMonthType
                ? call(interval, IntervalConversionsLoops.narrow(interval), length)
                : Relabel.as(interval, length);
    }
}
