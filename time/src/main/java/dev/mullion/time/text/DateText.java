package dev.mullion.time.text;

import static dev.mullion.time.Micros.INVALID;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.time.Dates;
import dev.mullion.time.TimeCondition;
import dev.mullion.time.TimeException;

/**
 * Dates as casts read and write them. The text is {@code [+-]yyyy[y...][-m[m][-d[d]]]}, and after a whole date a space
 * or {@code T} and anything at all.
 */
public final class DateText {
    /** The most bytes that {@link #print} writes. */
    public static final int MAX_LENGTH = 14;

    /** The length of {@code yyyy-MM-dd}. */
    static final int ISO_LENGTH = 10;

    private static final int MAX_YEAR_DIGITS = 7;
    private static final Digits.Shape YEAR_AND_MONTH = Digits.Shape.of("0000-00-".getBytes(US_ASCII), 0);
    private static final Digits.Shape MONTH_AND_DAY = Digits.Shape.of("00-00-00".getBytes(US_ASCII), 0);

    private DateText() {}

    public static int parse(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return parse(bytes, 0, bytes.length);
    }

    public static int parse(byte[] text, int start, int end) {
        long date = tryParse(text, start, end);
        if (date == INVALID) {
            throw invalid(text, start, end, "DATE", "2024-02-29");
        }
        return (int) date;
    }

    /** The date, which fits an {@code int}, or {@link dev.mullion.time.Micros#INVALID}. */
    public static long tryParse(byte[] text, int start, int end) {
        if (end - start == ISO_LENGTH && looksIso(text, start)) {
            return readIso(text, start);
        }
        int first = trimStart(text, start, end);
        int last = trimEnd(text, first, end);
        int dateEnd = endOfDate(text, first, last);
        long date = read(text, first, dateEnd, dateEnd < last, MAX_YEAR_DIGITS);
        return (int) date == date ? date : INVALID;
    }

    static boolean looksIso(byte[] text, int start) {
        return YEAR_AND_MONTH.matches(text, start) && MONTH_AND_DAY.matches(text, start + 2);
    }

    static long readIso(byte[] text, int start) {
        return checked(Digits.readFour(text, start), Digits.readTwo(text, start + 5), Digits.readTwo(text, start + 8));
    }

    /** The position of the space or {@code T} after a date, or {@code end}. */
    static int endOfDate(byte[] text, int start, int end) {
        int position = start;
        while (position < end && text[position] != ' ' && text[position] != 'T') {
            position++;
        }
        return position;
    }

    /** The day since 1970 that fills the range exactly, or {@code INVALID}. */
    static long read(byte[] text, int start, int end, boolean needsDay, int maxYearDigits) {
        int yearStart = start < end && (text[start] == '-' || text[start] == '+') ? start + 1 : start;
        int yearEnd = Digits.skip(text, yearStart, end);
        if (yearEnd - yearStart < 4 || yearEnd - yearStart > maxYearDigits) {
            return INVALID;
        }
        int monthEnd = endOfField(text, yearEnd, end, '-');
        int dayEnd = endOfField(text, monthEnd, end, '-');
        if (dayEnd < end || (needsDay && dayEnd == monthEnd)) {
            return INVALID;
        }
        int year = Digits.read(text, yearStart, yearEnd);
        return checked(
                text[start] == '-' ? -year : year,
                monthEnd > yearEnd ? Digits.read(text, yearEnd + 1, monthEnd) : 1,
                dayEnd > monthEnd ? Digits.read(text, monthEnd + 1, dayEnd) : 1);
    }

    /** Where a separator and one or two digits end, or {@code start} if they are not there. */
    static int endOfField(byte[] text, int start, int end, char separator) {
        if (start == end || text[start] != separator) {
            return start;
        }
        int digits = Digits.skip(text, start + 1, end) - start - 1;
        return digits == 1 || digits == 2 ? start + 1 + digits : start;
    }

    private static long checked(int year, int month, int day) {
        return Dates.isValid(year, month, day) ? Dates.epochDay(year, month, day) : INVALID;
    }

    static int trimStart(byte[] text, int start, int end) {
        int position = start;
        while (position < end && isBlank(text[position])) {
            position++;
        }
        return position;
    }

    static int trimEnd(byte[] text, int start, int end) {
        int position = end;
        while (position > start && isBlank(text[position - 1])) {
            position--;
        }
        return position;
    }

    private static boolean isBlank(byte character) {
        return (character >= 0 && character <= ' ') || character == 0x7f;
    }

    static TimeException invalid(byte[] text, int start, int end, String type, String example) {
        String value = TimeCondition.quote(new String(text, start, end - start, UTF_8));
        return TimeCondition.CAST_INVALID_INPUT.error(value + " is not a " + type + " such as '" + example + "'.");
    }

    /** Writes the date and returns the position after it. */
    public static int print(int date, byte[] out, int position) {
        long civil = Dates.civil(date);
        int yearEnd = Digits.writeYear(Dates.yearOf(civil), 4, out, position);
        out[yearEnd] = '-';
        Digits.writeTwo(Dates.monthOf(civil), out, yearEnd + 1);
        out[yearEnd + 3] = '-';
        Digits.writeTwo(Dates.dayOf(civil), out, yearEnd + 4);
        return yearEnd + 6;
    }

    public static String toString(int date) {
        byte[] out = new byte[MAX_LENGTH];
        return new String(out, 0, print(date, out, 0), US_ASCII);
    }
}
