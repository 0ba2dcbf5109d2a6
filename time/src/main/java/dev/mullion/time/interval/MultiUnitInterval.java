package dev.mullion.time.interval;

import dev.mullion.time.Micros;
import dev.mullion.time.TimeCondition;
import dev.mullion.time.TimeException;
import java.util.EnumSet;
import java.util.Locale;
import java.util.StringTokenizer;

/**
 * An interval written as numbers and units, such as {@code 1 hour 30 minutes}. {@code start} and {@code end} are the
 * largest and the smallest field that it names, which give a literal its type. Weeks count as DAY, and milliseconds
 * and microseconds as SECOND.
 */
public record MultiUnitInterval(CalendarInterval value, IntervalField start, IntervalField end) {
    private static final int MOST_FRACTION_DIGITS = 9;

    private enum Unit {
        YEAR(IntervalField.YEAR, 12, 0, 0),
        MONTH(IntervalField.MONTH, 1, 0, 0),
        WEEK(IntervalField.DAY, 0, 7, 0),
        DAY(IntervalField.DAY, 0, 1, 0),
        HOUR(IntervalField.HOUR, 0, 0, Micros.PER_HOUR),
        MINUTE(IntervalField.MINUTE, 0, 0, Micros.PER_MINUTE),
        SECOND(IntervalField.SECOND, 0, 0, Micros.PER_SECOND),
        MILLISECOND(IntervalField.SECOND, 0, 0, Micros.PER_MILLISECOND),
        MICROSECOND(IntervalField.SECOND, 0, 0, 1);

        private final IntervalField field;
        private final int months;
        private final int days;
        private final long micros;

        Unit(IntervalField field, int months, int days, long micros) {
            this.field = field;
            this.months = months;
            this.days = days;
            this.micros = micros;
        }
    }

    /** Reads {@code [interval] number unit [number unit]...}, in either case and with units singular or plural. */
    public static MultiUnitInterval parse(String text) {
        try {
            return read(text, new Words(text));
        } catch (ArithmeticException | NumberFormatException overflow) {
            throw invalid(TimeCondition.INTERVAL_OVERFLOW, text, "it is too large");
        }
    }

    private static MultiUnitInterval read(String text, Words words) {
        String number = words.next();
        if (number.equals("INTERVAL")) {
            number = words.next();
        }
        if (number.isEmpty()) {
            throw invalid(TimeCondition.INTERVAL_EMPTY, text, "it is empty");
        }
        CalendarInterval sum = new CalendarInterval(0, 0, 0);
        IntervalField start = IntervalField.SECOND;
        IntervalField end = IntervalField.YEAR;
        for (; !number.isEmpty(); number = words.next()) {
            String signed = number.equals("-") || number.equals("+") ? number + words.next() : number;
            checkNumber(text, signed);
            Unit unit = unit(text, words.next());
            sum = add(sum, signed, unit, text);
            start = unit.field.compareTo(start) < 0 ? unit.field : start;
            end = unit.field.compareTo(end) > 0 ? unit.field : end;
        }
        return new MultiUnitInterval(sum, start, end);
    }

    private static int signLength(String number) {
        return number.startsWith("-") || number.startsWith("+") ? 1 : 0;
    }

    private static void checkNumber(String text, String number) {
        int point = IntervalText.skipDigits(number, signLength(number));
        int end = number.startsWith(".", point) ? IntervalText.skipDigits(number, point + 1) : point;
        boolean hasDigit = point > signLength(number) || end > point + 1;
        if (!hasDigit || end < number.length() || end - point - 1 > MOST_FRACTION_DIGITS) {
            throw invalid(TimeCondition.INTERVAL_VALUE, text, "a number and a space must come before each unit");
        }
    }

    private static Unit unit(String text, String word) {
        if (word.isEmpty()) {
            throw invalid(TimeCondition.INTERVAL_MISSING_UNIT, text, "the last number has no unit");
        }
        String singular = word.endsWith("S") ? word.substring(0, word.length() - 1) : word;
        for (Unit unit : Unit.values()) {
            if (unit.name().equals(singular)) {
                return unit;
            }
        }
        throw invalid(TimeCondition.INTERVAL_UNIT, text, "the units are " + EnumSet.allOf(Unit.class));
    }

    private static CalendarInterval add(CalendarInterval sum, String number, Unit unit, String text) {
        long sign = number.startsWith("-") ? -1 : 1;
        int point = IntervalText.skipDigits(number, signLength(number));
        long count = point == signLength(number) ? 0 : Long.parseLong(number, 0, point, 10);
        int fraction = point < number.length() ? IntervalText.fractionMicros(number.substring(point + 1)) : 0;
        if (fraction != 0 && unit != Unit.SECOND) {
            throw invalid(TimeCondition.INTERVAL_FRACTION, text, "only seconds can have a fraction");
        }
        long micros = Math.addExact(Math.multiplyExact(count, unit.micros), sign * fraction);
        return new CalendarInterval(
                Math.addExact(sum.months(), Math.toIntExact(Math.multiplyExact(count, unit.months))),
                Math.addExact(sum.days(), Math.toIntExact(Math.multiplyExact(count, unit.days))),
                Math.addExact(sum.micros(), micros));
    }

    private static TimeException invalid(TimeCondition condition, String text, String reason) {
        return condition.error(
                TimeCondition.quote(text) + " is not an interval such as '1 hour 30 minutes': " + reason + ".");
    }

    /** Whether it names both year-month and day-time fields, which no literal may. */
    public boolean isMixed() {
        return start.isYearMonth() != end.isYearMonth();
    }

    /** The words of a text, then empty strings. */
    private static final class Words {
        private final StringTokenizer words;

        Words(String text) {
            words = new StringTokenizer(text.trim().toUpperCase(Locale.ROOT));
        }

        String next() {
            return words.hasMoreTokens() ? words.nextToken() : "";
        }
    }
}
