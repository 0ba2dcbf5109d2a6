package dev.mullion.time.text;

import static dev.mullion.time.Micros.INVALID;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Timestamps as casts read and write them: a date, then optionally a space or {@code T} and
 * {@code h[h][:m[m][:s[s][.fraction][zone]]]}. A time alone is today's. The "local" methods are for TIMESTAMP_NTZ.
 */
public final class TimestampText {
    /** The most bytes that {@link #print} writes. */
    public static final int MAX_LENGTH = 29;

    /** The length of {@code yyyy-MM-dd HH:mm:ss}. */
    private static final int ISO_LENGTH = 19;

    private static final int MAX_YEAR_DIGITS = 6;
    private static final String EXAMPLE = "2024-02-29 13:45:00";
    private static final Digits.Shape TIME = Digits.Shape.of("00:00:00".getBytes(US_ASCII), 0);

    private TimestampText() {}

    public static long parse(String text, Zone zone) {
        byte[] bytes = text.getBytes(UTF_8);
        return parse(bytes, 0, bytes.length, zone);
    }

    /** The instant. {@code zone} applies unless the text names its own. */
    public static long parse(byte[] text, int start, int end, Zone zone) {
        long instant = read(text, start, end, zone);
        if (instant == INVALID) {
            throw DateText.invalid(text, start, end, "TIMESTAMP", EXAMPLE);
        }
        return instant;
    }

    /** The instant, or {@link Micros#INVALID}. */
    public static long tryParse(byte[] text, int start, int end, Zone zone) {
        return read(text, start, end, zone);
    }

    public static long parseLocal(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return parseLocal(bytes, 0, bytes.length);
    }

    /** The wall-clock time as written. A zone in the text must be valid, and is ignored. */
    public static long parseLocal(byte[] text, int start, int end) {
        long local = read(text, start, end, null);
        if (local == INVALID) {
            throw DateText.invalid(text, start, end, "TIMESTAMP_NTZ", EXAMPLE);
        }
        return local;
    }

    /** The wall-clock time as written, or {@link Micros#INVALID}. */
    public static long tryParseLocal(byte[] text, int start, int end) {
        return read(text, start, end, null);
    }

    /** Whether text that is a valid timestamp names a zone or an offset. */
    public static boolean hasZone(byte[] text, int start, int end) {
        int last = DateText.trimEnd(text, start, end);
        int position = start;
        while (position < last && text[position] != ':') {
            position++;
        }
        while (position < last && (Digits.isDigit(text[position]) || text[position] == ':' || text[position] == '.')) {
            position++;
        }
        return position < last;
    }

    /** A null zone asks for the wall-clock time. */
    private static long read(byte[] text, int start, int end, @Nullable Zone zone) {
        int timeStart = start + DateText.ISO_LENGTH + 1;
        if (end - start < ISO_LENGTH
                || !DateText.looksIso(text, start)
                || (text[timeStart - 1] != ' ' && text[timeStart - 1] != 'T')
                || !TIME.matches(text, timeStart)) {
            return readAnyForm(text, start, end, zone);
        }
        long date = DateText.readIso(text, start);
        long time = checked(
                Digits.readTwo(text, timeStart),
                Digits.readTwo(text, timeStart + 3),
                Digits.readTwo(text, timeStart + 6));
        if (date == INVALID || time == INVALID) {
            return INVALID;
        }
        int position = start + ISO_LENGTH;
        if (position < end && text[position] == '.') {
            int fractionEnd = Digits.skip(text, position + 1, end);
            time += Digits.readFraction(text, position + 1, fractionEnd);
            position = fractionEnd;
        }
        long local = date * Micros.PER_DAY + time;
        if (position == end) {
            return zone == null ? local : zone.toInstant(local);
        }
        long offset = isoOffset(text, position, end);
        if (offset == INVALID) {
            return readAnyForm(text, start, end, zone);
        }
        return zone == null ? local : local - offset;
    }

    /** The microseconds in {@code Z}, {@code +hh}, {@code +hhmm} or {@code +hh:mm}, without a lookup by name. */
    private static long isoOffset(byte[] text, int start, int end) {
        int length = end - start;
        if (length == 1 && text[start] == 'Z') {
            return 0;
        }
        boolean hasMinutes = length == 5 || (length == 6 && text[start + 3] == ':');
        if ((length != 3 && !hasMinutes)
                || (text[start] != '+' && text[start] != '-')
                || Digits.skip(text, start + 1, start + 3) != start + 3
                || Digits.skip(text, end - 2, end) != end) {
            return INVALID;
        }
        int hours = Digits.readTwo(text, start + 1);
        long offset = hours < 18 ? checked(hours, hasMinutes ? Digits.readTwo(text, end - 2) : 0, 0) : INVALID;
        return offset != INVALID && text[start] == '-' ? -offset : offset;
    }

    private static long readAnyForm(byte[] text, int start, int end, @Nullable Zone zone) {
        int first = DateText.trimStart(text, start, end);
        int last = DateText.trimEnd(text, first, end);
        if (first == last) {
            return INVALID;
        }
        boolean marked = text[start] == 'T';
        int digitsEnd = Digits.skip(text, first, last);
        if (marked || (digitsEnd < last && text[digitsEnd] == ':')) {
            return zone == null ? INVALID : readTime(INVALID, text, marked ? first + 1 : first, last, zone);
        }
        int dateEnd = DateText.endOfDate(text, first, last);
        long date = DateText.read(text, first, dateEnd, dateEnd < last, MAX_YEAR_DIGITS);
        if (date == INVALID) {
            return INVALID;
        }
        return dateEnd == last ? combine(date, 0, zone) : readTime(date, text, dateEnd + 1, last, zone);
    }

    /** Reads a time and its zone. A {@code date} of {@code INVALID} stands for today in that zone. */
    private static long readTime(long date, byte[] text, int start, int end, @Nullable Zone defaultZone) {
        int hourEnd = Digits.skip(text, start, end);
        if (hourEnd == start || hourEnd > start + 2) {
            return INVALID;
        }
        int minuteEnd = DateText.endOfField(text, hourEnd, end, ':');
        int secondEnd = DateText.endOfField(text, minuteEnd, end, ':');
        boolean hasSeconds = secondEnd > minuteEnd;
        long time = checked(
                Digits.read(text, start, hourEnd),
                Digits.read(text, hourEnd + 1, minuteEnd),
                Digits.read(text, minuteEnd + 1, secondEnd));
        if (time == INVALID || (secondEnd < end && !hasSeconds)) {
            return INVALID;
        }
        int zoneStart = secondEnd;
        if (secondEnd < end && text[secondEnd] == '.') {
            zoneStart = Digits.skip(text, secondEnd + 1, end);
            time += Digits.readFraction(text, secondEnd + 1, zoneStart);
        }
        Zone zone = defaultZone;
        if (zoneStart < end) {
            Zone named = Zone.find(new String(text, zoneStart, end - zoneStart, UTF_8).trim());
            if (named == null) {
                return INVALID;
            }
            zone = defaultZone == null ? null : named;
        }
        return combine(date == INVALID && zone != null ? zone.date(Micros.of(Instant.now())) : date, time, zone);
    }

    private static long checked(int hour, int minute, int second) {
        return hour < 24 && minute < 60 && second < 60 ? Micros.timeOfDay(hour, minute, second, 0) : INVALID;
    }

    private static long combine(long date, long time, @Nullable Zone zone) {
        return zone == null ? Micros.ofOrInvalid(date, time) : zone.instantOrInvalid(date, time);
    }

    /** Writes the instant as the zone's wall clock shows it, and returns the position after it. */
    public static int print(long instant, Zone zone, byte[] out, int position) {
        long offset = zone.offsetAt(instant);
        int second = Micros.secondOfDay(instant, offset);
        int dateEnd = DateText.print(Micros.date(instant, offset), out, position);
        out[dateEnd] = ' ';
        Digits.writeTwo(second / 3600, out, dateEnd + 1);
        out[dateEnd + 3] = ':';
        Digits.writeTwo(second / 60 % 60, out, dateEnd + 4);
        out[dateEnd + 6] = ':';
        Digits.writeTwo(second % 60, out, dateEnd + 7);
        int micro = Micros.microOfSecond(instant);
        if (micro == 0) {
            return dateEnd + 9;
        }
        out[dateEnd + 9] = '.';
        Digits.writeTwo(micro / 10_000, out, dateEnd + 10);
        Digits.writeFour(micro % 10_000, out, dateEnd + 12);
        int end = dateEnd + 16;
        while (out[end - 1] == '0') {
            end--;
        }
        return end;
    }

    public static String toString(long instant, Zone zone) {
        byte[] out = new byte[MAX_LENGTH];
        return new String(out, 0, print(instant, zone, out, 0), US_ASCII);
    }
}
