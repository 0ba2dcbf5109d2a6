package dev.mullion.function.cast;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.Int128;
import dev.mullion.formats.text.CalendarIntervals;
import dev.mullion.formats.text.SqlIntervals;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Loop;
import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import dev.mullion.time.interval.CalendarInterval;
import dev.mullion.time.interval.IntervalText;
import dev.mullion.time.text.DateText;
import dev.mullion.time.text.TimestampText;

/** One row of each cast between STRING and a date, timestamp or interval. */
final class DatetimeTextConversions {
    private DatetimeTextConversions() {}

    @Loop
    static boolean isDate(Bytes text) {
        return DateText.tryParse(text.array(), text.start(), text.end()) != Micros.INVALID;
    }

    @Loop
    static boolean isTimestamp(Bytes text, @Fixed Zone zone) {
        return TimestampText.tryParse(text.array(), text.start(), text.end(), zone) != Micros.INVALID;
    }

    @Loop
    static boolean isLocal(Bytes text) {
        return TimestampText.tryParseLocal(text.array(), text.start(), text.end()) != Micros.INVALID;
    }

    @Loop
    static int parseDate(Bytes text) {
        return DateText.parse(text.array(), text.start(), text.end());
    }

    @Loop
    static long parseTimestamp(Bytes text, @Fixed Zone zone) {
        return TimestampText.parse(text.array(), text.start(), text.end(), zone);
    }

    @Loop
    static long parseLocal(Bytes text) {
        return TimestampText.parseLocal(text.array(), text.start(), text.end());
    }

    @Loop
    static int parseYearMonth(Bytes text, @Fixed DataType type) {
        return (int) parseDayTime(text, type);
    }

    @Loop
    static long parseDayTime(Bytes text, @Fixed DataType type) {
        return IntervalText.parse(text.toString(), SqlIntervals.start(type), SqlIntervals.end(type));
    }

    @Loop
    static Int128 parseCalendar(Bytes text) {
        CalendarInterval interval = CalendarInterval.parse(text.toString());
        return CalendarIntervals.pack(interval.months(), interval.days(), interval.micros());
    }

    @Loop
    static void printDate(int date, BytesBuilder out) {
        out.advanceTo(DateText.print(date, out.reserve(DateText.MAX_LENGTH), out.position()));
    }

    @Loop
    static void printTimestamp(long instant, @Fixed Zone zone, BytesBuilder out) {
        out.advanceTo(TimestampText.print(instant, zone, out.reserve(TimestampText.MAX_LENGTH), out.position()));
    }

    @Loop
    static void printYearMonth(int months, @Fixed DataType type, BytesBuilder out) {
        printDayTime(months, type, out);
    }

    @Loop
    static void printDayTime(long length, @Fixed DataType type, BytesBuilder out) {
        out.append(SqlIntervals.toText(length, type));
    }

    @Loop
    static void printCalendar(Int128 interval, BytesBuilder out) {
        out.append(CalendarIntervals.unpack(interval).toString());
    }
}
