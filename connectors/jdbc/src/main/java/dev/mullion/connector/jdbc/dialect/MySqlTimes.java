package dev.mullion.connector.jdbc.dialect;

import dev.mullion.time.Dates;
import dev.mullion.time.Micros;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** Dates and times as MySQL's text. */
final class MySqlTimes {
    private static final String ZERO_DATE = "0000-00-00";

    private MySqlTimes() {}

    static String text(LocalDateTime time) {
        return time.toLocalDate() + " " + time.toLocalTime()
                + (time.getSecond() == 0 && time.getNano() == 0 ? ":00" : "");
    }

    /** Null for the zero date. A date such as 2024-02-00 is an error, since NULL would lose what it says. */
    static @Nullable Integer date(String text) {
        if (text.startsWith(ZERO_DATE)) {
            return null;
        }
        int year = Integer.parseInt(text, 0, 4, 10);
        int month = Integer.parseInt(text, 5, 7, 10);
        int day = Integer.parseInt(text, 8, 10, 10);
        if (!Dates.isValid(year, month, day)) {
            throw new DateTimeException(text + " is not a date");
        }
        return Dates.of(year, month, day);
    }

    static @Nullable Long dateTime(String text) {
        Integer date = date(text);
        return date == null ? null : Micros.of(date, time(text, ZERO_DATE.length() + 1));
    }

    /** The microseconds of the time at {@code start}, which may have a sign and hundreds of hours. */
    static long time(String text, int start) {
        int colon = text.indexOf(':', start);
        int fraction = colon + ":00:00.".length();
        int micros = 0;
        for (int digit = fraction; digit < fraction + 6; digit++) {
            micros = 10 * micros + (digit < text.length() ? text.charAt(digit) - '0' : 0);
        }
        long length = Micros.timeOfDay(
                Math.abs(Integer.parseInt(text, start, colon, 10)),
                Integer.parseInt(text, colon + 1, colon + 3, 10),
                Integer.parseInt(text, colon + 4, colon + 6, 10),
                micros);
        return text.charAt(start) == '-' ? -length : length;
    }
}
