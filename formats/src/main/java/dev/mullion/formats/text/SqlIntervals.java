package dev.mullion.formats.text;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.time.TimeException;
import dev.mullion.time.interval.IntervalField;
import dev.mullion.time.interval.IntervalText;

/** The text of year-month and day-time intervals, by their SQL type. */
public final class SqlIntervals {
    private SqlIntervals() {}

    /** The largest field of a year-month or day-time type. */
    public static IntervalField start(DataType type) {
        return IntervalField.valueOf(
                (type instanceof YearMonthType months ? months.start() : ((DayTimeType) type).start()).name());
    }

    /** The smallest field of a year-month or day-time type. */
    public static IntervalField end(DataType type) {
        return IntervalField.valueOf(
                (type instanceof YearMonthType months ? months.end() : ((DayTimeType) type).end()).name());
    }

    public static String toText(long interval, DataType type) {
        return IntervalText.toString(interval, start(type), end(type));
    }

    /** Text that is no such interval raises {@link BadText}. */
    public static long parse(String text, DataType type) {
        try {
            return IntervalText.parse(text, start(type), end(type));
        } catch (TimeException | ArithmeticException e) {
            throw BadText.MALFORMED;
        }
    }
}
