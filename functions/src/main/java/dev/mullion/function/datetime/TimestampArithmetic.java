package dev.mullion.function.datetime;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.vector.Int128;
import dev.mullion.formats.text.CalendarIntervals;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Loop;
import dev.mullion.time.Dates;
import dev.mullion.time.Micros;
import dev.mullion.time.Timestamps;
import dev.mullion.time.Zone;
import dev.mullion.time.interval.CalendarInterval;

/** One row of moving a date or timestamp by an interval, and of the interval between two of them. */
final class TimestampArithmetic {
    private static final Condition TIME_ADDED_TO_DATE =
            new Condition("INVALID_INTERVAL_WITH_MICROSECONDS_ADDITION", "22006");

    private TimestampArithmetic() {}

    @Loop
    static long addDayTime(long instant, long interval, @Fixed Zone zone) {
        return Timestamps.addDayTime(instant, interval, zone);
    }

    /** For a length that is known when the call is bound and needs no zone. */
    @Loop
    static long addElapsed(long instant, @Fixed long length) {
        return Micros.add(instant, length);
    }

    @Loop
    static long addMonths(long instant, int months, @Fixed Zone zone) {
        return Timestamps.addMonths(instant, months, zone);
    }

    @Loop
    static long addCalendar(long instant, Int128 stored, @Fixed Zone zone) {
        CalendarInterval interval = CalendarIntervals.unpack(stored);
        return Timestamps.add(instant, interval.months(), interval.days(), interval.micros(), zone);
    }

    @Loop
    static int addWholeDays(int date, long interval) {
        return date + (int) (interval / Micros.PER_DAY);
    }

    @Loop
    static int addCalendarToDate(int date, Int128 stored, @Fixed Zone zone, @Fixed boolean ansi) {
        CalendarInterval interval = CalendarIntervals.unpack(stored);
        if (interval.micros() == 0) {
            return Dates.exact((long) Dates.addMonths(date, interval.months()) + interval.days());
        }
        if (ansi) {
            throw TIME_ADDED_TO_DATE
                    .error("A date cannot move by %s, which is not whole days.", interval)
                    .hint("Cast the date to TIMESTAMP first.");
        }
        return zone.date(addCalendar(zone.startOfDay(date), stored, zone));
    }

    @Loop
    static long subtractDates(int end, int start) {
        return IntervalArithmetic.multiply((long) end - start, Micros.PER_DAY);
    }

    /** The difference on the wall clock, which is not the elapsed time across a change of offset. */
    @Loop
    static long subtractTimestamps(long end, long start, @Fixed Zone zone) {
        return IntervalArithmetic.subtract(zone.toLocal(end), zone.toLocal(start));
    }
}
