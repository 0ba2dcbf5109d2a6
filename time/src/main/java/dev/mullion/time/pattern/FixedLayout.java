package dev.mullion.time.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.time.Dates;
import dev.mullion.time.Micros;
import dev.mullion.time.text.Digits;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pattern such as {@code dd/MM/yyyy HH:mm:ss}, in which every field has a fixed place for the years 0 to 9999.
 * It needs no loop over steps, and checks eight bytes of text at a time.
 */
final class FixedLayout {
    private static final String FIELDS = "yMdHmsSEha";

    private static final byte[][] WEEKDAYS = Names.of('E', ShortMonths.LENGTH);
    private static final int ABSENT = -1;
    private static final int FIRST_DATE = -719_528;
    private static final int LAST_DATE = 2_932_896;

    /** The pattern's text with a zero for each digit. */
    private final byte[] model;

    private final Digits.Shape[] shapes;
    private final int year;
    private final int month;
    private final int day;
    private final int hour;
    private final int minute;
    private final int second;
    private final int fraction;
    private final int fractionDigits;

    // These are only printed.
    private final int weekday;
    private final int clockHour;
    private final int halfOfDay;

    private final boolean namesMonth;

    private FixedLayout(byte[] model, int[] places, int fractionDigits, boolean namesMonth) {
        this.namesMonth = namesMonth;
        this.model = model;
        this.shapes = new Digits.Shape[model.length < Long.BYTES ? 0 : Math.ceilDiv(model.length, Long.BYTES)];
        for (int i = 0; i < shapes.length; i++) {
            int position = Math.min(i * Long.BYTES, model.length - Long.BYTES);
            Digits.Shape shape = Digits.Shape.of(model, position);
            int name = places[1] - position;
            shapes[i] = namesMonth ? shape.ignoring(name, name + ShortMonths.LENGTH) : shape;
        }
        this.year = places[0];
        this.month = places[1];
        this.day = places[2];
        this.hour = places[3];
        this.minute = places[4];
        this.second = places[5];
        this.fraction = places[6];
        this.weekday = places[7];
        this.clockHour = places[8];
        this.halfOfDay = places[9];
        this.fractionDigits = fractionDigits;
    }

    /** The layout, or null if the pattern has none. */
    static @Nullable FixedLayout of(List<Token> tokens) {
        ByteArrayOutputStream model = new ByteArrayOutputStream();
        int[] places = new int[FIELDS.length()];
        Arrays.fill(places, ABSENT);
        int fractionDigits = 0;
        boolean namesMonth = false;
        for (Token token : tokens) {
            // A digit in a literal would pass for part of a field.
            if (token instanceof Token.Literal(String text) && !hasDigit(text)) {
                model.writeBytes(text.getBytes(UTF_8));
            } else if (token instanceof Token.Letters(char letter, int count)
                    && isFixed(letter, count)
                    && places[FIELDS.indexOf(letter)] == ABSENT) {
                places[FIELDS.indexOf(letter)] = model.size();
                fractionDigits = letter == 'S' ? count : fractionDigits;
                boolean isName = letter == 'M' && count == ShortMonths.LENGTH;
                namesMonth |= isName;
                String blank = letter == 'a' ? "AM" : isName || letter == 'E' ? "MMM" : "0".repeat(count);
                model.writeBytes(blank.getBytes(UTF_8));
            } else {
                return null;
            }
        }
        return new FixedLayout(model.toByteArray(), places, fractionDigits, namesMonth);
    }

    private static boolean hasDigit(String text) {
        for (byte character : text.getBytes(UTF_8)) {
            if (Digits.isDigit(character)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isFixed(char letter, int count) {
        return switch (letter) {
            case 'S', 'a' -> true;
            case 'E' -> count <= ShortMonths.LENGTH;
            case 'M' -> count == 2 || count == ShortMonths.LENGTH;
            case 'y' -> count == 4;
            default -> count == 2 && FIELDS.indexOf(letter) >= 0;
        };
    }

    /** False where a fraction touches other digits, as in {@code yyyyMMddHHmmssSSS}: Spark's year swallows them. */
    boolean canParse() {
        return shapes.length > 0
                && weekday == ABSENT
                && clockHour == ABSENT
                && halfOfDay == ABSENT
                && (fraction <= 0 || model[fraction - 1] != '0');
    }

    boolean matches(byte[] text, int start, int end) {
        if (end - start != model.length) {
            return false;
        }
        int last = shapes.length - 1;
        // Three shapes cover most patterns, and cost less one after the other than in a loop.
        boolean matches = shapes[0].matches(text, start) && shapes[last].matches(text, end - Long.BYTES);
        if (last > 1) {
            matches &= shapes[1].matches(text, start + Long.BYTES);
            for (int i = 2; i < last; i++) {
                matches &= shapes[i].matches(text, start + i * Long.BYTES);
            }
        }
        return matches;
    }

    /** The local time in text that {@link #matches}, or {@code INVALID} if a field is out of range. */
    long parse(byte[] text, int start) {
        int years = year == ABSENT ? 1970 : Digits.readFour(text, start + year);
        int months = namesMonth ? ShortMonths.read(text, start + month) : readTwo(text, start, month, 1);
        int days = readTwo(text, start, day, 1);
        int hours = readTwo(text, start, hour, 0);
        int minutes = readTwo(text, start, minute, 0);
        int seconds = readTwo(text, start, second, 0);
        if (hours > 23 || minutes > 59 || seconds > 59 || !Dates.isValid(years, months, days)) {
            return Micros.INVALID;
        }
        int micros =
                fraction == ABSENT ? 0 : Digits.readFraction(text, start + fraction, start + fraction + fractionDigits);
        return Dates.epochDay(years, months, days) * Micros.PER_DAY + Micros.timeOfDay(hours, minutes, seconds, micros);
    }

    private static int readTwo(byte[] text, int start, int place, int absent) {
        return place == ABSENT ? absent : Digits.readTwo(text, start + place);
    }

    static boolean canPrint(int date) {
        return date >= FIRST_DATE && date <= LAST_DATE;
    }

    int print(int date, int secondOfDay, long instant, byte[] out, int position) {
        System.arraycopy(model, 0, out, position, model.length);
        long civil = Dates.civil(date);
        if (year != ABSENT) {
            Digits.writeFour(Dates.yearOf(civil), out, position + year);
        }
        int minutes = secondOfDay / 60;
        int hours = secondOfDay / 3600;
        if (namesMonth) {
            ShortMonths.write(Dates.monthOf(civil), out, position + month);
        } else {
            writeTwo(Dates.monthOf(civil), out, position, month);
        }
        writeTwo(Dates.dayOf(civil), out, position, day);
        writeTwo(hours, out, position, hour);
        writeTwo(minutes - 60 * hours, out, position, minute);
        writeTwo(secondOfDay - 60 * minutes, out, position, second);
        if (fraction != ABSENT) {
            Digits.writeFraction(Micros.microOfSecond(instant), fractionDigits, out, position + fraction);
        }
        if (weekday != ABSENT) {
            ShortMonths.copy(WEEKDAYS[Dates.weekday(date)], out, position + weekday);
        }
        if (clockHour != ABSENT) {
            Digits.writeTwo((hours + 11) % 12 + 1, out, position + clockHour);
        }
        if (halfOfDay != ABSENT) {
            out[position + halfOfDay] = (byte) ('A' + ('P' - 'A') * (hours / 12));
        }
        return position + model.length;
    }

    private static void writeTwo(int value, byte[] out, int position, int place) {
        if (place != ABSENT) {
            Digits.writeTwo(value, out, position + place);
        }
    }
}
