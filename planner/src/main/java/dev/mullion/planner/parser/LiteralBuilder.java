package dev.mullion.planner.parser;

import static dev.mullion.planner.parser.ParseConditions.INVALID_NUMERIC_LITERAL_RANGE;
import static dev.mullion.planner.parser.ParseConditions.INVALID_TYPED_LITERAL;
import static dev.mullion.planner.parser.ParseConditions.UNSUPPORTED_TYPED_LITERAL;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Position;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.planner.syntax.Expr;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Locale;
import org.antlr.v4.runtime.Token;

/** Gives numbers, strings and typed literals their values and types. */
final class LiteralBuilder {
    /** Far more than any type holds, and few enough to convert at once. */
    private static final int LONGEST_NUMBER = 2000;

    private LiteralBuilder() {}

    /** {@code text} includes its minus sign, so that the least value of each type can be written. */
    static Expr.Literal number(String text, Position position) {
        if (text.length() > LONGEST_NUMBER) {
            throw INVALID_NUMERIC_LITERAL_RANGE
                    .error("A number has at most %d characters.", LONGEST_NUMBER)
                    .at(position);
        }
        String upper = text.toUpperCase(Locale.ROOT);
        String digits = upper.substring(0, upper.length() - 1);
        return switch (upper.charAt(digits.length())) {
            case 'Y' -> whole(digits, Byte.SIZE, ScalarType.TINYINT, position);
            case 'S' -> whole(digits, Short.SIZE, ScalarType.SMALLINT, position);
            case 'L' -> whole(digits, Long.SIZE, ScalarType.BIGINT, position);
            case 'F' -> floating(Float.parseFloat(digits), ScalarType.FLOAT, position);
            case 'D' ->
                digits.endsWith("B")
                        ? decimal(digits.substring(0, digits.length() - 1), position)
                        : floating(Double.parseDouble(digits), ScalarType.DOUBLE, position);
            default -> unsuffixed(upper, position);
        };
    }

    static Expr typed(Token kind, String text, Position position) {
        return switch (Tokens.upper(kind)) {
            case "DATE" -> new Expr.DatetimeLiteral(text, ScalarType.DATE, position);
            case "TIMESTAMP", "TIMESTAMP_LTZ" -> new Expr.DatetimeLiteral(text, ScalarType.TIMESTAMP, position);
            case "TIMESTAMP_NTZ" -> new Expr.DatetimeLiteral(text, ScalarType.TIMESTAMP_NTZ, position);
            case "X" -> binary(text, position);
            case "TIME" -> throw UnsupportedSyntax.error("The TIME type", position);
            default ->
                throw UNSUPPORTED_TYPED_LITERAL
                        .error("%s is not a type that has literals.", kind.getText())
                        .at(position)
                        .hint("Those are DATE, TIMESTAMP, TIMESTAMP_LTZ, TIMESTAMP_NTZ, INTERVAL and X.");
        };
    }

    /** The text between a string's quotes, with its escapes replaced. */
    static String string(Token token) {
        String text = token.getText();
        char quote = text.charAt(text.length() - 1);
        if (text.charAt(0) != quote) {
            return text.substring(2, text.length() - 1);
        }
        StringBuilder value = new StringBuilder(text.length());
        int i = 1;
        while (i < text.length() - 1) {
            char c = text.charAt(i);
            if (c == '\\') {
                i = unescape(text, i + 1, value);
            } else {
                value.append(c);
                i += c == quote ? 2 : 1;
            }
        }
        return value.toString();
    }

    /** Appends what the escape after a backslash stands for, and returns the index after it. */
    private static int unescape(String text, int at, StringBuilder value) {
        char c = text.charAt(at);
        int hexDigits = c == 'u' ? 4 : c == 'U' ? 8 : 0;
        int codePoint = hexDigits > 0 ? digits(text, at + 1, hexDigits, 16) : -1;
        if (Character.isValidCodePoint(codePoint)) {
            value.appendCodePoint(codePoint);
            return at + 1 + hexDigits;
        }
        int octal = c == '0' || c == '1' ? digits(text, at, 3, 8) : -1;
        if (octal >= 0) {
            value.append((char) octal);
            return at + 3;
        }
        switch (c) {
            case '0' -> value.append('\0');
            case 'b' -> value.append('\b');
            case 'n' -> value.append('\n');
            case 'r' -> value.append('\r');
            case 't' -> value.append('\t');
            case 'Z' -> value.append('\032');
            // These keep their backslash, for LIKE.
            case '%', '_' -> value.append('\\').append(c);
            default -> value.append(c);
        }
        return at + 1;
    }

    /** The number that {@code count} digits spell, or a negative one. The closing quote ends a run that is short. */
    private static int digits(String text, int from, int count, int radix) {
        int value = 0;
        for (int i = from; i < from + count; i++) {
            int digit = HexFormat.isHexDigit(text.charAt(i)) ? Character.digit(text.charAt(i), radix) : -1;
            if (digit < 0) {
                return -1;
            }
            value = value * radix + digit;
        }
        return value;
    }

    private static Expr.Literal unsuffixed(String text, Position position) {
        if (text.contains("E")) {
            return floating(Double.parseDouble(text), ScalarType.DOUBLE, position);
        }
        int bits = text.contains(".")
                ? Integer.MAX_VALUE
                : new BigDecimal(text).unscaledValue().bitLength();
        if (bits < Integer.SIZE) {
            return new Expr.Literal(Integer.valueOf(text), ScalarType.INT, position);
        }
        return bits < Long.SIZE
                ? new Expr.Literal(Long.valueOf(text), ScalarType.BIGINT, position)
                : decimal(text, position);
    }

    private static Expr.Literal whole(String digits, int bits, DataType type, Position position) {
        if (new BigDecimal(digits).unscaledValue().bitLength() >= bits) {
            throw outOfRange(type.sql(), position);
        }
        return bits == Long.SIZE
                ? new Expr.Literal(Long.valueOf(digits), type, position)
                : new Expr.Literal(Integer.valueOf(digits), type, position);
    }

    private static Expr.Literal floating(double value, DataType type, Position position) {
        if (Double.isInfinite(value)) {
            throw outOfRange(type.sql(), position);
        }
        return new Expr.Literal(value, type, position);
    }

    private static Expr.Literal decimal(String text, Position position) {
        BigDecimal value;
        try {
            value = new BigDecimal(text);
        } catch (NumberFormatException hugeExponent) {
            throw outOfRange("DECIMAL", position);
        }
        long scale = Math.max(0, value.scale());
        long wholeDigits = Math.max(0, (long) value.precision() - value.scale());
        DecimalType type = TypeBuilder.decimal(wholeDigits + scale, scale, position);
        return new Expr.Literal(value.setScale(type.scale()), type, position);
    }

    private static Expr.Literal binary(String hex, Position position) {
        try {
            byte[] bytes = HexFormat.of().parseHex(hex.length() % 2 == 0 ? hex : "0" + hex);
            return new Expr.Literal(bytes, ScalarType.BINARY, position);
        } catch (IllegalArgumentException notHex) {
            throw INVALID_TYPED_LITERAL
                    .error("A binary literal holds only hexadecimal digits.")
                    .at(position);
        }
    }

    private static MullionException outOfRange(String type, Position position) {
        return INVALID_NUMERIC_LITERAL_RANGE
                .error("This number does not fit in a %s.", type)
                .at(position);
    }
}
