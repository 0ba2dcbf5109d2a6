package dev.mullion.function.datetime;

import static dev.mullion.columns.type.ScalarType.DATE;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.function.kernel.FunctionConditions.INVALID_UNIT;

import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Loop;
import dev.mullion.time.Dates;
import dev.mullion.time.Micros;
import dev.mullion.time.TimeCondition;
import dev.mullion.time.Zone;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Flink's roundings of a time, which keep its type: to a unit, and to a declared precision. */
public final class TimeRounding {
    /** The digits of a second that a timestamp holds. */
    public static final int FULL_PRECISION = 6;

    private TimeRounding() {}

    /** The timestamp with only its first {@code precision} digits of a second. */
    public static Expression toPrecision(Expression timestamp, int precision) {
        if (precision == FULL_PRECISION) {
            return timestamp;
        }
        long step = step(precision);
        return Call.of(
                "precision_" + precision,
                timestamp.type(),
                step == Micros.PER_MILLISECOND ? TimeRoundingLoops.wholeMillis() : TimeRoundingLoops.wholeSteps(step),
                timestamp);
    }

    /** The microseconds that the last of that many digits of a second counts. */
    static long step(int precision) {
        return (long) Math.pow(10, FULL_PRECISION - precision);
    }

    static List<FunctionDefinition> definitions() {
        return List.of(
                definition("floor", "The latest start of a unit that is not after a date or timestamp.", false),
                definition("ceil", "The earliest start of a unit that is not before a date or timestamp.", true));
    }

    private static FunctionDefinition definition(String word, String doc, boolean up) {
        String keyword = word.toUpperCase(Locale.ROOT);
        return FunctionDefinition.named("time_" + word)
                .arguments(2)
                .doc(doc + " It is written " + keyword + "(time TO unit). Weeks start on Sunday, as in Flink.")
                .example("time_" + word + "(TIMESTAMP '2024-02-29 13:45:30', 'HOUR')")
                .naming((name, arguments) -> keyword + "(" + String.join(" TO ", arguments) + ")")
                .scalar(call -> bind(call, up));
    }

    private static Expression bind(Invocation call, boolean up) {
        Expression time = call.type(0) == DATE ? call.argument(0) : Arguments.anyTimestamp(call, 0);
        String written = String.valueOf(call.constant(1, STRING));
        DatetimeUnit unit = DatetimeUnit.find(written.toUpperCase(Locale.ROOT));
        if (unit == null) {
            throw INVALID_UNIT
                    .error("A time cannot be rounded to %s.", TimeCondition.quote(written))
                    .hint("The units are " + Arrays.toString(DatetimeUnit.values()) + ".");
        }
        return Call.of(
                call.name() + "_" + written.toLowerCase(Locale.ROOT),
                time.type(),
                time.type() == DATE
                        ? TimeRoundingLoops.roundDate(unit, up)
                        : TimeRoundingLoops.roundTimestamp(unit, up, Arguments.zoneOf(time, call.context())),
                time);
    }

    /** The usual precision has a loop of its own, which divides by a constant. */
    @Loop
    static long wholeMillis(long micros) {
        return wholeSteps(micros, Micros.PER_MILLISECOND);
    }

    @Loop
    static long wholeSteps(long micros, @Fixed long step) {
        return Math.subtractExact(micros, Math.floorMod(micros, step));
    }

    @Loop
    static int roundDate(int date, @Fixed DatetimeUnit unit, @Fixed boolean up) {
        int start = unit == DatetimeUnit.WEEK ? Dates.startOfWeek(date + 1) - 1 : Truncation.truncateDate(date, unit);
        if (!up || start == date) {
            return start;
        }
        return unit.countsMonths() ? Dates.addMonths(start, (int) unit.size()) : Math.addExact(start, 7);
    }

    @Loop
    static long roundTimestamp(long instant, @Fixed DatetimeUnit unit, @Fixed boolean up, @Fixed Zone zone) {
        if (unit.compareTo(DatetimeUnit.DAY) < 0) {
            long start = Truncation.truncateTimestamp(unit, instant, zone);
            return up && start != instant ? Math.addExact(start, unit.size()) : start;
        }
        int date = zone.date(instant);
        return zone.startOfDay(roundDate(up && zone.startOfDay(date) != instant ? date + 1 : date, unit, up));
    }
}
