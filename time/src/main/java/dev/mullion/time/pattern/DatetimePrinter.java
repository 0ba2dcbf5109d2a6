package dev.mullion.time.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.time.Dates;
import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import dev.mullion.time.text.Digits;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Formats dates and timestamps by one of Spark's datetime patterns. It is immutable. */
public final class DatetimePrinter {
    private static final char LITERAL = '\'';
    private static final char YEAR_OF_ERA = 'Y';
    private static final int LONGEST_FIELD = 19;
    private static final int LONGEST_ZONE_NAME = 80;

    private final Step[] steps;
    private final @Nullable FixedLayout layout;
    private final int maxLength;

    /** A literal is a step whose only name is its text. {@code formatter} serves the rare letters. */
    private record Step(
            char letter,
            int count,
            byte[][] names,
            @Nullable DateTimeFormatter formatter) {}

    private DatetimePrinter(List<Token> tokens) {
        layout = FixedLayout.of(tokens);
        steps = new Step[tokens.size()];
        boolean hasEra = Token.hasEra(tokens);
        int length = 0;
        for (int i = 0; i < steps.length; i++) {
            steps[i] = step(tokens.get(i), hasEra);
            length += maxLength(steps[i]);
        }
        maxLength = length;
    }

    /** Compiles a pattern, or throws a {@link dev.mullion.time.TimeException} that says what is wrong with it. */
    public static DatetimePrinter of(String pattern) {
        return new DatetimePrinter(Token.flatten(PatternLexer.forPrinting(pattern)));
    }

    private static Step step(Token token, boolean hasEra) {
        if (token instanceof Token.Literal(String text)) {
            return new Step(LITERAL, 1, new byte[][] {text.getBytes(UTF_8)}, null);
        }
        Token.Letters letters = (Token.Letters) token;
        char letter = letters.letter();
        boolean rare = "VvOg".indexOf(letter) >= 0 || ((letter == 'Z' || letter == 'z') && letters.count() > 3);
        return new Step(
                letter == 'y' && hasEra ? YEAR_OF_ERA : letter,
                letters.count(),
                Names.of(letter, letters.count()),
                rare ? DateTimeFormatter.ofPattern(letters.text(), Locale.US) : null);
    }

    private static int maxLength(Step step) {
        if (step.letter() == LITERAL) {
            return step.names()[0].length;
        }
        return step.formatter() == null && step.letter() != 'z' ? LONGEST_FIELD : LONGEST_ZONE_NAME;
    }

    /** The most bytes that one value takes. */
    public int maxLength() {
        return maxLength;
    }

    public String toString(long instant, Zone zone) {
        byte[] out = new byte[maxLength];
        return new String(out, 0, print(instant, zone, out, 0), UTF_8);
    }

    /** Writes the start of the date, and returns the position after it. */
    public int printDate(int date, byte[] out, int position) {
        return print(date, 0, date * Micros.PER_DAY, 0, Zone.UTC, out, position);
    }

    /** Writes an instant on the zone's wall clock, and returns the position after it. A local time takes UTC. */
    public int print(long instant, Zone zone, byte[] out, int position) {
        long offset = zone.offsetAt(instant);
        return print(
                Micros.date(instant, offset),
                Micros.secondOfDay(instant, offset),
                instant,
                offset,
                zone,
                out,
                position);
    }

    private int print(int date, int second, long instant, long offset, Zone zone, byte[] out, int start) {
        if (layout != null && FixedLayout.canPrint(date)) {
            return layout.print(date, second, instant, out, start);
        }
        return printSteps(date, second, instant, offset, zone, out, start);
    }

    private int printSteps(int date, int second, long instant, long offset, Zone zone, byte[] out, int start) {
        long civil = Dates.civil(date);
        int position = start;
        for (Step step : steps) {
            DateTimeFormatter formatter = step.formatter();
            if (formatter != null) {
                String text = formatter.format(Micros.toInstant(instant).atZone(zone.zoneId()));
                position = copy(text.getBytes(UTF_8), out, position);
                continue;
            }
            position = switch (step.letter()) {
                case LITERAL -> copy(step.names()[0], out, position);
                case 'y' -> year(Dates.yearOf(civil), step.count(), out, position);
                case YEAR_OF_ERA ->
                    year(Math.max(Dates.yearOf(civil), 1 - Dates.yearOf(civil)), step.count(), out, position);
                case 'S' -> Digits.writeFraction(Micros.microOfSecond(instant), step.count(), out, position);
                case 'z' -> copy(ZoneAbbreviations.of(zone, instant), out, position);
                case 'X', 'x', 'Z' -> offset((int) (offset / Micros.PER_SECOND), step, out, position);
                default -> {
                    int value = field(step.letter(), date, civil, second);
                    yield step.names().length == 0
                            ? Digits.write(value, step.count(), out, position)
                            : copy(step.names()[value - 1], out, position);
                }
            };
        }
        return position;
    }

    /** A field's value. Those that have names count from 1. */
    private static int field(char letter, int date, long civil, int second) {
        int hour = second / 3600;
        return switch (letter) {
            case 'G' -> Dates.yearOf(civil) > 0 ? 2 : 1;
            case 'Q', 'q' -> (Dates.monthOf(civil) + 2) / 3;
            case 'M', 'L' -> Dates.monthOf(civil);
            case 'd' -> Dates.dayOf(civil);
            case 'D' -> Dates.dayOfYear(date);
            case 'E' -> Dates.weekday(date) + 1;
            case 'F' -> (Dates.dayOf(civil) - 1) % 7 + 1;
            case 'a' -> hour / 12 + 1;
            case 'H' -> hour;
            case 'k' -> (hour + 23) % 24 + 1;
            case 'K' -> hour % 12;
            case 'h' -> (hour + 11) % 12 + 1;
            case 'm' -> second / 60 % 60;
            case 's' -> second % 60;
            default -> throw new IllegalArgumentException("not a field: " + letter);
        };
    }

    private static int year(int year, int count, byte[] out, int position) {
        return count == 2
                ? Digits.write(Math.abs(year) % 100, 2, out, position)
                : Digits.writeYear(year, count, out, position);
    }

    private static int offset(int seconds, Step step, byte[] out, int start) {
        int count = step.letter() == 'Z' ? 2 : step.count();
        int shown = count > 3 ? Math.abs(seconds) : Math.abs(seconds) / 60 * 60;
        if (shown == 0 && step.letter() == 'X') {
            out[start] = 'Z';
            return start + 1;
        }
        out[start] = (byte) (seconds < 0 && shown > 0 ? '-' : '+');
        int position = Digits.write(shown / 3600, 2, out, start + 1);
        boolean colons = count == 3 || count == 5;
        if (count > 1 || shown % 3600 != 0) {
            position = offsetPart(shown / 60 % 60, colons, out, position);
        }
        return shown % 60 == 0 ? position : offsetPart(shown % 60, colons, out, position);
    }

    private static int offsetPart(int value, boolean colon, byte[] out, int position) {
        out[position] = ':';
        return Digits.write(value, 2, out, colon ? position + 1 : position);
    }

    private static int copy(byte[] text, byte[] out, int position) {
        if (text.length == 1) {
            out[position] = text[0];
        } else {
            System.arraycopy(text, 0, out, position, text.length);
        }
        return position + text.length;
    }
}
