package dev.mullion.function.general.format;

import static dev.mullion.formats.lines.TextErrors.shown;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import java.io.Serializable;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A pattern of {@code to_number} and {@code to_char}, such as {@code S$9,990.99}.
 *
 * @param whole a 9 for each digit before the point that may be missing, a 0 for each that may not, and the commas
 * @param scale the number of digits after the point
 */
record NumberPattern(String text, Sign before, boolean dollar, String whole, boolean point, int scale, Sign after)
        implements Serializable {
    /** How one end of a number shows its sign. */
    enum Sign {
        NONE,
        /** {@code S}. */
        PLUS_OR_MINUS,
        /** {@code MI}. */
        MINUS,
        /** {@code PR}, which stands at the end, for angle brackets around a negative number. */
        BRACKETS
    }

    private static final Pattern SHAPE = Pattern.compile("(S|MI)?(\\$)?([09][09,]*+)?(?:(\\.)([09]*+))?(S|MI|PR)?");

    static NumberPattern of(String text) {
        Matcher parts =
                SHAPE.matcher(text.toUpperCase(Locale.ROOT).replace('G', ',').replace('D', '.'));
        if (!parts.matches()) {
            throw invalid(text, "UNEXPECTED_TOKEN", "its parts are not in order");
        }
        String whole = Objects.requireNonNullElse(parts.group(3), "");
        int scale = Objects.requireNonNullElse(parts.group(5), "").length();
        if (whole.isEmpty() && scale == 0) {
            throw invalid(text, text.isEmpty() ? "EMPTY" : "WRONG_NUM_DIGIT", "it has no digit");
        }
        if (whole.endsWith(",") || whole.contains(",,")) {
            throw invalid(text, "CONT_THOUSANDS_SEPS", "a comma must stand between digits");
        }
        Sign before = sign(parts.group(1));
        Sign after = sign(parts.group(6));
        if (before == after && before != Sign.NONE) {
            throw invalid(text, "WRONG_NUM_TOKEN", "it has the same sign twice");
        }
        return new NumberPattern(
                text, before, parts.group(2) != null, spread(whole), parts.group(4) != null, scale, after);
    }

    /** The number of digits before the point. */
    int wholeDigits() {
        int digits = 0;
        for (int i = 0; i < whole.length(); i++) {
            digits += whole.charAt(i) == ',' ? 0 : 1;
        }
        return digits;
    }

    /** The first digit of each group decides for all of the group. */
    private static String spread(String whole) {
        char[] places = whole.toCharArray();
        for (int i = 1; i < places.length; i++) {
            if (places[i] != ',' && places[i - 1] != ',') {
                places[i] = places[i - 1];
            }
        }
        return new String(places);
    }

    private static Sign sign(@Nullable String written) {
        return switch (written) {
            case "S" -> Sign.PLUS_OR_MINUS;
            case "MI" -> Sign.MINUS;
            case "PR" -> Sign.BRACKETS;
            case null, default -> Sign.NONE;
        };
    }

    private static MullionException invalid(String text, String detail, String reason) {
        return Condition.INVALID_FORMAT
                .sub(detail)
                .error("%s is not a number pattern: %s.", shown(text), reason)
                .hint(
                        "A pattern is S or MI, $, digits 0 or 9 with commas, a point and digits, and S, MI or PR. Only a digit is required.");
    }
}
