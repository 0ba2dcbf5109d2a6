package dev.mullion.time.interval;

import dev.mullion.time.TimeCondition;
import dev.mullion.time.TimeException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Year-month and day-time intervals in SQL's notation, such as {@code 1-2} or {@code -3 04:05:06.7}. A value is months
 * or microseconds, according to its fields.
 */
public final class IntervalText {
    private static final int MOST_FRACTION_DIGITS = 9;

    private IntervalText() {}

    private static final class Literal {
        static final Pattern FORM = Pattern.compile("(?i)INTERVAL\\s+([+-]?)'([^']*)'\\s+(\\w+)(?:\\s+TO\\s+(\\w+))?");
    }

    /**
     * Reads what a cast accepts: the fields from {@code start} to {@code end}, alone or as a whole literal of that
     * type. It also reads the quoted part of a literal. A year-month result fits an {@code int}.
     */
    public static long parse(String text, IntervalField start, IntervalField end) {
        String fields = text.trim();
        boolean negative = false;
        if (fields.regionMatches(true, 0, "INTERVAL", 0, 8)) {
            Matcher literal = Literal.FORM.matcher(fields);
            if (!literal.matches()
                    || !start.name().equalsIgnoreCase(literal.group(3))
                    || !(start == end ? literal.group(4) == null : end.name().equalsIgnoreCase(literal.group(4)))) {
                throw unmatched(text, start, end);
            }
            negative = literal.group(1).equals("-");
            fields = literal.group(2);
        }
        try {
            long negated = readNegated(fields, start, end);
            long value = negative != fields.startsWith("-") ? negated : Math.negateExact(negated);
            return start.isYearMonth() ? Math.toIntExact(value) : value;
        } catch (ArithmeticException | NumberFormatException overflow) {
            throw TimeCondition.INTERVAL_OUT_OF_RANGE.error(
                    TimeCondition.quote(text) + " is too large for INTERVAL " + qualifier(start, end) + ".");
        }
    }

    /** The magnitude as a negative number, since the negative range is the wider one. */
    private static long readNegated(String text, IntervalField start, IntervalField end) {
        int first = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        int position = skipDigits(text, first);
        if (position == first) {
            throw unmatched(text, start, end);
        }
        long total = Math.multiplyExact(-Long.parseLong(text, first, position, 10), start.size());
        for (IntervalField field = start; field != end; field = field.next()) {
            IntervalField next = field.next();
            int digitsEnd = skipDigits(text, position + 1);
            int digits = digitsEnd - position - 1;
            if (digits == 0 || (digits > 2 && !next.isYearMonth()) || text.charAt(position) != next.separator()) {
                throw unmatched(text, start, end);
            }
            long value = Long.parseLong(text, position + 1, digitsEnd, 10);
            long limit = field.size() / next.size();
            if (value >= limit) {
                throw TimeCondition.INTERVAL_OUT_OF_RANGE.error("The " + next + " of the interval "
                        + TimeCondition.quote(text) + " must be less than " + limit + ".");
            }
            total = Math.subtractExact(total, value * next.size());
            position = digitsEnd;
        }
        if (end == IntervalField.SECOND && text.startsWith(".", position)) {
            String fraction = text.substring(position + 1, skipDigits(text, position + 1));
            if (fraction.isEmpty() || fraction.length() > MOST_FRACTION_DIGITS) {
                throw unmatched(text, start, end);
            }
            total = Math.subtractExact(total, fractionMicros(fraction));
            position += 1 + fraction.length();
        }
        if (position != text.length()) {
            throw unmatched(text, start, end);
        }
        return total;
    }

    static int skipDigits(String text, int start) {
        int position = start;
        while (position < text.length() && text.charAt(position) >= '0' && text.charAt(position) <= '9') {
            position++;
        }
        return position;
    }

    static int fractionMicros(String digits) {
        return Integer.parseInt(digits + "000000", 0, 6, 10);
    }

    private static TimeException unmatched(String text, IntervalField start, IntervalField end) {
        long example = start.size() + (start == end ? 0 : 2 * end.size());
        return TimeCondition.INTERVAL_UNMATCHED.error(TimeCondition.quote(text) + " is not an INTERVAL "
                + qualifier(start, end) + " such as '" + fields(example, start, end) + "'.");
    }

    /** The text of a cast to STRING, such as {@code INTERVAL '1 02' DAY TO HOUR}. */
    public static String toString(long interval, IntervalField start, IntervalField end) {
        return "INTERVAL '" + fields(interval, start, end) + "' " + qualifier(start, end);
    }

    private static String qualifier(IntervalField start, IntervalField end) {
        return start == end ? start.name() : start + " TO " + end;
    }

    private static String fields(long interval, IntervalField start, IntervalField end) {
        StringBuilder out = new StringBuilder(interval < 0 ? "-" : "");
        appendField(out, start, Math.abs(interval / start.size()));
        long rest = Math.abs(interval % start.size());
        for (IntervalField field = start; field != end; field = field.next()) {
            IntervalField next = field.next();
            appendField(out.append(next.separator()), next, rest / next.size());
            rest %= next.size();
        }
        return (end == IntervalField.SECOND ? appendFraction(out, rest) : out).toString();
    }

    private static void appendField(StringBuilder out, IntervalField field, long value) {
        out.append(value < 10 && field.compareTo(IntervalField.HOUR) >= 0 ? "0" : "")
                .append(value);
    }

    /** Appends the point and the digits of some microseconds, without zeros at the end. */
    static StringBuilder appendFraction(StringBuilder out, long micros) {
        if (micros != 0) {
            out.append('.').append(Long.toString(1_000_000 + micros), 1, 7);
            while (out.charAt(out.length() - 1) == '0') {
                out.setLength(out.length() - 1);
            }
        }
        return out;
    }
}
