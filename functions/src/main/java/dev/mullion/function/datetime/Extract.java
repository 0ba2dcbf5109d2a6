package dev.mullion.function.datetime;

import static dev.mullion.columns.error.Condition.NON_FOLDABLE_ARGUMENT;
import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.CALENDAR_INTERVAL;
import static dev.mullion.columns.type.ScalarType.DATE;
import static dev.mullion.columns.type.ScalarType.DOUBLE;
import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.columns.type.ScalarType.TINYINT;
import static dev.mullion.formats.lines.TextErrors.shown;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Int128;
import dev.mullion.formats.text.CalendarIntervals;
import dev.mullion.formats.text.SqlIntervals;
import dev.mullion.function.cast.Intervals;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;
import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import dev.mullion.time.interval.CalendarInterval;
import dev.mullion.time.interval.IntervalField;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code extract} and {@code date_part}: one field of a date, timestamp or interval, chosen by name. */
final class Extract {
    private static final Condition INVALID_FIELD = new Condition("INVALID_EXTRACT_FIELD", "42601");
    private static final DecimalType SECONDS = new DecimalType(8, 6);

    private Extract() {}

    static List<FunctionDefinition> definitions() {
        return List.of(FunctionDefinition.named("extract", "date_part", "datepart")
                .arguments(2)
                .doc("A field of a date, timestamp or interval: YEAR, YEAROFWEEK, QUARTER, MONTH, WEEK, DAY, DAYOFWEEK,"
                        + " DAYOFWEEK_ISO, DOY, HOUR, MINUTE, or SECOND with its fraction.")
                .example("extract(WEEK FROM DATE '2024-02-29')")
                .naming((name, arguments) ->
                        name + "(" + String.join(name.equals("date_part") ? ", " : " FROM ", arguments) + ")")
                .scalar(Extract::bind));
    }

    private static Expression bind(Invocation call) {
        if ((call.type(0) != STRING && call.type(0) != ScalarType.NULL)
                || !call.argument(0).columns().isEmpty()) {
            throw NON_FOLDABLE_ARGUMENT.error("The field of %s must be a constant string such as 'YEAR'.", call.name());
        }
        String written = (String) call.constant(0, STRING);
        if (written == null) {
            return new Literal(null, DOUBLE);
        }
        DataType source = call.type(1);
        String field = canonical(written.toUpperCase(Locale.ROOT));
        Expression part = Intervals.isSql(source) || source == CALENDAR_INTERVAL
                ? ofInterval(field, call)
                : ofDatetime(field, call);
        if (part == null) {
            throw INVALID_FIELD.error("%s has no field %s.", source.sql(), shown(written));
        }
        return part;
    }

    private static String canonical(String field) {
        return switch (field) {
            case "Y", "YEARS", "YR", "YRS" -> "YEAR";
            case "QTR" -> "QUARTER";
            case "MON", "MONS", "MONTHS" -> "MONTH";
            case "W", "WEEKS" -> "WEEK";
            case "D", "DAYS" -> "DAY";
            case "DOW" -> "DAYOFWEEK";
            case "DOW_ISO" -> "DAYOFWEEK_ISO";
            case "H", "HOURS", "HR", "HRS" -> "HOUR";
            case "M", "MIN", "MINS", "MINUTES" -> "MINUTE";
            case "S", "SEC", "SECONDS", "SECS" -> "SECOND";
            default -> field;
        };
    }

    private static @Nullable Expression ofDatetime(String field, Invocation call) {
        return switch (field) {
            case "YEAR" -> ofDate(FieldsLoops.year(), call);
            case "YEAROFWEEK" -> ofDate(FieldsLoops.yearOfWeek(), call);
            case "QUARTER" -> ofDate(FieldsLoops.quarter(), call);
            case "MONTH" -> ofDate(FieldsLoops.month(), call);
            case "WEEK" -> ofDate(FieldsLoops.weekOfYear(), call);
            case "DAY" -> ofDate(FieldsLoops.dayOfMonth(), call);
            case "DAYOFWEEK" -> ofDate(FieldsLoops.dayOfWeek(), call);
            case "DAYOFWEEK_ISO" -> ofDate(FieldsLoops.isoDayOfWeek(), call);
            case "DOY" -> ofDate(FieldsLoops.dayOfYear(), call);
            case "HOUR" -> ofClock(INT, FieldsLoops::hour, call);
            case "MINUTE" -> ofClock(INT, FieldsLoops::minute, call);
            case "SECOND" -> ofClock(SECONDS, FieldsLoops::microOfMinute, call);
            default -> null;
        };
    }

    private static Expression ofDate(Kernel kernel, Invocation call) {
        return Call.of(call.name(), INT, kernel, call.argument(1, DATE));
    }

    private static Expression ofClock(DataType type, Function<Zone, Kernel> kernel, Invocation call) {
        Expression time = Arguments.anyTimestamp(call, 1);
        return Call.of(call.name(), type, kernel.apply(Arguments.zoneOf(time, call.context())), time);
    }

    private static @Nullable Expression ofInterval(String name, Invocation call) {
        for (IntervalField field : IntervalField.values()) {
            if (field.name().equals(name) && has(call.type(1), field)) {
                Expression length = call.type(1) == CALENDAR_INTERVAL
                        ? Call.of(call.name(), BIGINT, ExtractLoops.calendarPart(field), call.argument(1))
                        : Intervals.length(call.argument(1), call.context());
                return switch (field) {
                    case YEAR -> Call.of(call.name(), INT, ExtractLoops.leading(field.size()), length);
                    case DAY ->
                        Call.of(
                                call.name(),
                                INT,
                                ExtractLoops.leading(call.type(1) == CALENDAR_INTERVAL ? 1 : field.size()),
                                length);
                    case MONTH -> Call.of(call.name(), TINYINT, ExtractLoops.inner(field.size(), 12), length);
                    case HOUR -> Call.of(call.name(), TINYINT, ExtractLoops.inner(field.size(), 24), length);
                    case MINUTE -> Call.of(call.name(), TINYINT, ExtractLoops.inner(field.size(), 60), length);
                    case SECOND -> Call.of(call.name(), SECONDS, ExtractLoops.microsOfMinute(), length);
                };
            }
        }
        return null;
    }

    private static boolean has(DataType interval, IntervalField field) {
        return interval == CALENDAR_INTERVAL
                || (field.compareTo(SqlIntervals.start(interval)) >= 0
                        && field.compareTo(SqlIntervals.end(interval)) <= 0);
    }

    /** The months, days or microseconds of a calendar interval, whichever hold the field. */
    @Loop
    static long calendarPart(Int128 stored, @Fixed IntervalField field) {
        CalendarInterval interval = CalendarIntervals.unpack(stored);
        return switch (field) {
            case YEAR, MONTH -> interval.months();
            case DAY -> interval.days() + interval.micros() / Micros.PER_DAY;
            case HOUR, MINUTE, SECOND -> interval.micros();
        };
    }

    @Loop
    static int leading(long length, @Fixed long unit) {
        return Math.toIntExact(length / unit);
    }

    @Loop
    static int inner(long length, @Fixed long unit, @Fixed int limit) {
        return (int) (length / unit % limit);
    }

    @Loop
    static long microsOfMinute(long length) {
        return length % Micros.PER_MINUTE;
    }
}
