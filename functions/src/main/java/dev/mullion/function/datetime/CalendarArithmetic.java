package dev.mullion.function.datetime;

import dev.mullion.columns.vector.Int128;
import dev.mullion.formats.text.CalendarIntervals;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Loop;
import dev.mullion.time.Micros;
import dev.mullion.time.interval.CalendarInterval;

/** One row of the arithmetic on calendar intervals. Only ANSI mode ({@code exact}) makes overflow an error. */
final class CalendarArithmetic {
    private CalendarArithmetic() {}

    /** Adds the right interval if {@code sign} is 1, and subtracts it if that is -1. */
    @Loop
    static Int128 add(Int128 storedLeft, Int128 storedRight, @Fixed int sign, @Fixed boolean exact) {
        CalendarInterval left = CalendarIntervals.unpack(storedLeft);
        CalendarInterval right = CalendarIntervals.unpack(storedRight);
        long months = left.months() + (long) sign * right.months();
        long days = left.days() + (long) sign * right.days();
        if (!exact) {
            return CalendarIntervals.pack((int) months, (int) days, left.micros() + sign * right.micros());
        }
        long micros = sign > 0
                ? Math.addExact(left.micros(), right.micros())
                : Math.subtractExact(left.micros(), right.micros());
        return CalendarIntervals.pack(Math.toIntExact(months), Math.toIntExact(days), micros);
    }

    @Loop
    static Int128 negate(Int128 stored, @Fixed boolean exact) {
        return add(Int128.of(0), stored, -1, exact);
    }

    @Loop
    static Int128 multiply(Int128 stored, double factor, @Fixed boolean exact) {
        CalendarInterval interval = CalendarIntervals.unpack(stored);
        return of(interval.months() * factor, interval.days() * factor, (double) interval.micros() * factor, exact);
    }

    @Loop
    static Int128 divide(Int128 stored, double divisor, @Fixed boolean exact) {
        IntervalArithmetic.checkDivisor(divisor == 0);
        CalendarInterval interval = CalendarIntervals.unpack(stored);
        return of(interval.months() / divisor, interval.days() / divisor, (double) interval.micros() / divisor, exact);
    }

    /** A fraction of a month is dropped, and a fraction of a day becomes time. */
    private static Int128 of(double months, double days, double micros, boolean exact) {
        int wholeDays = whole(days, exact);
        return CalendarIntervals.pack(
                whole(months, exact), wholeDays, Math.round(micros + Micros.PER_DAY * (days - wholeDays)));
    }

    private static int whole(double count, boolean exact) {
        return exact ? Math.toIntExact((long) count) : (int) count;
    }
}
