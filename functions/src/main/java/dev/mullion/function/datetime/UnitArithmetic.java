package dev.mullion.function.datetime;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.columns.type.ScalarType.TIMESTAMP;
import static dev.mullion.function.kernel.FunctionConditions.INVALID_UNIT;

import dev.mullion.columns.error.Condition;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;
import dev.mullion.time.Micros;
import dev.mullion.time.TimeCondition;
import dev.mullion.time.TimeException;
import dev.mullion.time.Timestamps;
import dev.mullion.time.Zone;
import dev.mullion.time.text.TimestampText;
import java.util.List;
import java.util.Locale;

/** {@code timestampadd} and {@code timestampdiff}, which count in a named unit. */
final class UnitArithmetic {
    private static final Condition DATETIME_OVERFLOW = new Condition("DATETIME_OVERFLOW", "22008");

    private UnitArithmetic() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                FunctionDefinition.named("timestampadd")
                        .arguments(3)
                        .doc("The timestamp some units later. Days and longer units keep the time on the wall clock.")
                        .example("timestampadd(MONTH, 1, TIMESTAMP '2024-01-31 13:45:00')")
                        .scalar(UnitArithmetic::bindAdd),
                FunctionDefinition.named("timestampdiff")
                        .arguments(3)
                        .doc("The whole units on the wall clock from the first timestamp to the second.")
                        .example(
                                "timestampdiff(HOUR, TIMESTAMP '2024-02-28 13:45:00', TIMESTAMP '2024-03-01 00:00:00')")
                        .scalar(UnitArithmetic::bindDifference));
    }

    private static Expression bindAdd(Invocation call) {
        String name = unitName(call);
        DatetimeUnit unit = name.equals("DAYOFYEAR") ? DatetimeUnit.DAY : unit(name, call);
        Expression start = Arguments.anyTimestamp(call, 2);
        Kernel kernel = UnitArithmeticLoops.add(unit, Arguments.zoneOf(start, call.context()));
        return Call.of(call.name(), start.type(), kernel, call.argument(1, BIGINT), start);
    }

    private static Expression bindDifference(Invocation call) {
        Kernel kernel = UnitArithmeticLoops.difference(
                unit(unitName(call), call), call.context().zone());
        return Call.of(call.name(), BIGINT, kernel, call.argument(1, TIMESTAMP), call.argument(2, TIMESTAMP));
    }

    private static String unitName(Invocation call) {
        return String.valueOf(call.constant(0, STRING)).toUpperCase(Locale.ROOT);
    }

    private static DatetimeUnit unit(String name, Invocation call) {
        DatetimeUnit unit = DatetimeUnit.find(name);
        if (unit == null) {
            throw INVALID_UNIT
                    .error("%s has no unit %s.", call.name(), TimeCondition.quote(name))
                    .hint("The units are " + List.of(DatetimeUnit.values()) + ".");
        }
        return unit;
    }

    @Loop
    static long add(long count, long instant, @Fixed DatetimeUnit unit, @Fixed Zone zone) {
        try {
            long length = Math.multiplyExact(count, unit.size());
            if (unit.countsMonths()) {
                return Timestamps.addMonths(instant, Math.toIntExact(length), zone);
            }
            return unit.size() < Micros.PER_DAY
                    ? Micros.add(instant, length)
                    : Timestamps.addDayTime(instant, length, zone);
        } catch (ArithmeticException | TimeException overflow) {
            throw DATETIME_OVERFLOW.error(
                    "%s plus %d %s is outside the range of TIMESTAMP.",
                    TimestampText.toString(instant, zone), count, unit);
        }
    }

    @Loop
    static long difference(long start, long end, @Fixed DatetimeUnit unit, @Fixed Zone zone) {
        long startLocal = zone.toLocal(start);
        long endLocal = zone.toLocal(end);
        if (unit.countsMonths()) {
            return Timestamps.wholeMonthsBetween(startLocal, endLocal) / unit.size();
        }
        long length = endLocal - startLocal;
        if (endLocal < startLocal == length < 0 || unit == DatetimeUnit.MICROSECOND) {
            return Math.subtractExact(endLocal, startLocal) / unit.size();
        }
        // The ends of the range are further apart than a signed count of microseconds reaches.
        return length < 0 ? Long.divideUnsigned(length, unit.size()) : -Long.divideUnsigned(-length, unit.size());
    }
}
