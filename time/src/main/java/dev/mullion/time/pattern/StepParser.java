package dev.mullion.time.pattern;

import static dev.mullion.time.Micros.INVALID;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.time.Dates;
import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import dev.mullion.time.text.Digits;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Parses the common letters over bytes, when each field stands in the pattern once. */
final class StepParser {
    /** The result for text that java.time must decide, such as a year with a sign. */
    static final long UNDECIDED = INVALID + 1;

    private static final int MISMATCH = -1;
    private static final int GIVE_UP = -2;
    private static final int MOST_DIGITS = 19;
    private static final int NO_OFFSET = Integer.MIN_VALUE;

    // The indexes of the fields, and the value of each when the text lacks it.
    private static final int YEAR = 0;
    private static final int MONTH = 1;
    private static final int DAY = 2;
    private static final int HOUR = 3;
    private static final int HALF_DAY = 4;
    private static final int MINUTE = 5;
    private static final int SECOND = 6;
    private static final int MICRO = 7;
    private static final int OFFSET = 8;
    private static final int[] DEFAULTS = {1970, 1, 1, 0, 1, 0, 0, 0, NO_OFFSET};

    private sealed interface Step {}

    private record Text(byte[] lowerCase) implements Step {}

    /** A number leaves {@code reserved} digits to the numbers of fixed width that follow it directly. */
    private record Numeric(char letter, int field, int minWidth, int maxWidth, int reserved) implements Step {}

    private record Name(int field, byte[][] lowerCase) implements Step {}

    private record Offset(boolean takesZ, boolean colon, boolean needsMinutes) implements Step {}

    /** {@code fields} has a bit for each field inside, to undo when the section does not match. */
    private record Section(Step[] steps, int fields) implements Step {}

    private final Step[] steps;
    private final boolean byDayOfYear;

    private StepParser(Step[] steps, boolean byDayOfYear) {
        this.steps = steps;
        this.byDayOfYear = byDayOfYear;
    }

    /** The parser, or null if the pattern needs java.time. */
    static @Nullable StepParser of(List<Token> tokens) {
        int claimed = 0;
        boolean byDayOfYear = false;
        for (Token token : Token.flatten(tokens)) {
            if (token instanceof Token.Letters(char letter, int count)) {
                int claims = claims(letter, count);
                if (claims == 0 || (claimed & claims) != 0) {
                    return null;
                }
                claimed |= claims;
                byDayOfYear |= letter == 'D';
            } else if (token instanceof Token.Literal(String text) && hasCaseOutsideAscii(text)) {
                return null;
            }
        }
        return new StepParser(compile(tokens), byDayOfYear);
    }

    /** The fields that a letter decides, or none if it has no step. */
    private static int claims(char letter, int count) {
        return switch (letter) {
            case 'D' -> (1 << DAY) | (1 << MONTH);
            case 'H', 'k' -> (1 << HOUR) | (1 << HALF_DAY);
            case 'X', 'Z' -> count <= 3 ? 1 << OFFSET : 0;
            case 'x' -> count == 2 || count == 3 ? 1 << OFFSET : 0;
            case 'y', 'M', 'L', 'd', 'h', 'K', 'a', 'm', 's', 'S' -> 1 << field(letter);
            default -> 0;
        };
    }

    private static int field(char letter) {
        return switch (letter) {
            case 'y' -> YEAR;
            case 'M', 'L' -> MONTH;
            case 'd', 'D' -> DAY;
            case 'H', 'k', 'h', 'K' -> HOUR;
            case 'a' -> HALF_DAY;
            case 'm' -> MINUTE;
            case 's' -> SECOND;
            case 'S' -> MICRO;
            default -> OFFSET;
        };
    }

    private static boolean hasCaseOutsideAscii(String text) {
        return text.getBytes(UTF_8).length > text.length()
                && !text.toLowerCase(Locale.ROOT).equals(text.toUpperCase(Locale.ROOT));
    }

    private static Step[] compile(List<Token> tokens) {
        Step[] steps = new Step[tokens.size()];
        int reserved = 0;
        for (int i = steps.length - 1; i >= 0; i--) {
            steps[i] = switch (tokens.get(i)) {
                case Token.Literal(String text) -> new Text(lowerCase(text.getBytes(UTF_8)));
                case Token.Section(List<Token> inner) -> new Section(compile(inner), fieldsOf(inner));
                case Token.Letters(char letter, int count) -> compile(letter, count, reserved);
            };
            reserved = steps[i] instanceof Numeric number && number.minWidth() == number.maxWidth()
                    ? reserved + number.minWidth()
                    : 0;
        }
        return steps;
    }

    private static int fieldsOf(List<Token> tokens) {
        int fields = 0;
        for (Token token : Token.flatten(tokens)) {
            fields |= token instanceof Token.Letters letters ? 1 << field(letters.letter()) : 0;
        }
        return fields;
    }

    private static Step compile(char letter, int count, int reserved) {
        int field = field(letter);
        byte[][] names = Names.of(letter, count);
        if (names.length > 0) {
            for (byte[] name : names) {
                lowerCase(name);
            }
            return new Name(field, names);
        }
        return switch (letter) {
            case 'X', 'x' -> new Offset(letter == 'X', count == 3, count > 1);
            case 'Z' -> new Offset(false, false, true);
            case 'S' -> new Numeric(letter, field, 1, count, 0);
            case 'y' -> new Numeric(letter, field, count, count == 2 ? 2 : MOST_DIGITS, reserved);
            case 'D' -> new Numeric(letter, field, count, count == 1 ? MOST_DIGITS : 3, reserved);
            default -> new Numeric(letter, field, count, count == 1 ? MOST_DIGITS : count, reserved);
        };
    }

    private static byte[] lowerCase(byte[] text) {
        for (int i = 0; i < text.length; i++) {
            text[i] = lowerCase(text[i]);
        }
        return text;
    }

    private static byte lowerCase(byte character) {
        return character >= 'A' && character <= 'Z' ? (byte) (character | 0x20) : character;
    }

    /** The instant, or the wall-clock time if {@code zone} is null, or {@code INVALID} or {@link #UNDECIDED}. */
    long parse(byte[] text, int start, int end, @Nullable Zone zone) {
        int[] fields = DEFAULTS.clone();
        int position = run(steps, text, start, end, fields);
        if (position != end) {
            return position == GIVE_UP ? UNDECIDED : INVALID;
        }
        int year = fields[YEAR];
        boolean validDate = byDayOfYear
                ? fields[DAY] >= 1 && fields[DAY] <= (Dates.isLeap(year) ? 366 : 365)
                : Dates.isValid(year, fields[MONTH], fields[DAY]);
        if (!validDate || fields[HOUR] < 0 || fields[MINUTE] > 59 || fields[SECOND] > 59) {
            return INVALID;
        }
        long date = Dates.epochDay(year, fields[MONTH], fields[DAY]);
        int hour = fields[HOUR] + 12 * (fields[HALF_DAY] - 1);
        long time = Micros.timeOfDay(hour, fields[MINUTE], fields[SECOND], fields[MICRO]);
        if (zone == null) {
            return Micros.ofOrInvalid(date, time);
        }
        return fields[OFFSET] == NO_OFFSET
                ? zone.instantOrInvalid(date, time)
                : Micros.ofOrInvalid(date, time - fields[OFFSET] * Micros.PER_MINUTE);
    }

    /** The position after the steps, or {@link #MISMATCH} or {@link #GIVE_UP}. */
    @SuppressWarnings("IfChainToSwitch") // Java 21 runs a switch over types as a slow loop.
    private static int run(Step[] steps, byte[] text, int start, int end, int[] fields) {
        int position = start;
        for (int i = 0; i < steps.length && position >= 0; i++) {
            Step step = steps[i];
            if (step instanceof Numeric number) {
                position = number(number, text, position, end, fields);
            } else if (step instanceof Text literal) {
                position = text(literal.lowerCase(), text, position, end);
            } else if (step instanceof Name name) {
                position = name(name, text, position, end, fields);
            } else if (step instanceof Offset offset) {
                position = offset(offset, text, position, end, fields);
            } else {
                position = section((Section) step, text, position, end, fields);
            }
        }
        return position;
    }

    private static int text(byte[] expected, byte[] text, int start, int end) {
        if (end - start < expected.length) {
            return MISMATCH;
        }
        for (int i = 0; i < expected.length; i++) {
            if (lowerCase(text[start + i]) != expected[i]) {
                return MISMATCH;
            }
        }
        return start + expected.length;
    }

    private static int number(Numeric number, byte[] text, int start, int end, int[] fields) {
        int digits = Digits.skip(text, start, Math.min(end, start + number.maxWidth() + number.reserved())) - start;
        if (digits < number.minWidth()) {
            boolean signed = start < end && (text[start] == '-' || text[start] == '+');
            return signed && number.maxWidth() == MOST_DIGITS ? GIVE_UP : MISMATCH;
        }
        int width = Math.max(number.minWidth(), digits - number.reserved());
        if (number.letter() == 'y' && number.minWidth() >= 4 && width > number.minWidth()) {
            return MISMATCH; // A year longer than its pattern needs a plus sign.
        }
        if (width > 9) {
            return GIVE_UP;
        }
        int value = Digits.read(text, start, start + width);
        // An hour out of range becomes -1.
        fields[number.field()] = switch (number.letter()) {
            case 'y' -> number.maxWidth() == 2 ? 2000 + value : value;
            case 'H' -> value < 24 ? value : -1;
            case 'K' -> value < 12 ? value : -1;
            case 'k' -> value >= 1 && value <= 24 ? value % 24 : -1;
            case 'h' -> value >= 1 && value <= 12 ? value % 12 : -1;
            case 'S' -> Digits.readFraction(text, start, start + width);
            default -> value;
        };
        return start + width;
    }

    private static int name(Name name, byte[] text, int start, int end, int[] fields) {
        for (int i = 0; i < name.lowerCase().length; i++) {
            int position = text(name.lowerCase()[i], text, start, end);
            if (position != MISMATCH) {
                fields[name.field()] = i + 1;
                return position;
            }
        }
        return MISMATCH;
    }

    private static int offset(Offset offset, byte[] text, int start, int end, int[] fields) {
        if (offset.takesZ() && start < end && lowerCase(text[start]) == 'z') {
            fields[OFFSET] = 0;
            return start + 1;
        }
        if (start == end || (text[start] != '+' && text[start] != '-') || !hasTwoDigits(text, start + 1, end)) {
            return MISMATCH;
        }
        int minutesStart = offset.colon() ? start + 4 : start + 3;
        boolean hasMinutes = hasTwoDigits(text, minutesStart, end) && (!offset.colon() || text[start + 3] == ':');
        if (!hasMinutes && offset.needsMinutes()) {
            return MISMATCH;
        }
        int hours = Digits.readTwo(text, start + 1);
        int minutes = hasMinutes ? Digits.readTwo(text, minutesStart) : 0;
        if (hours > 17 || minutes > 59) {
            return GIVE_UP;
        }
        fields[OFFSET] = (text[start] == '-' ? -1 : 1) * (60 * hours + minutes);
        return hasMinutes ? minutesStart + 2 : start + 3;
    }

    private static boolean hasTwoDigits(byte[] text, int start, int end) {
        return start + 2 <= end && Digits.isDigit(text[start]) && Digits.isDigit(text[start + 1]);
    }

    private static int section(Section section, byte[] text, int start, int end, int[] fields) {
        int position = run(section.steps(), text, start, end, fields);
        if (position != MISMATCH) {
            return position;
        }
        for (int rest = section.fields(); rest != 0; rest &= rest - 1) {
            int field = Integer.numberOfTrailingZeros(rest);
            fields[field] = DEFAULTS[field];
        }
        return start;
    }
}
