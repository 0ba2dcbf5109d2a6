package dev.mullion.function.general.format;

import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.Int128;
import dev.mullion.function.general.format.NumberPattern.Sign;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Loop;

/** Writes decimals in a {@link NumberPattern}. A part that does not fit is written as hash signs, never rounded. */
final class NumberPrinter {
    private NumberPrinter() {}

    @Loop
    static void print(Int128 unscaled, @Fixed int scale, @Fixed NumberPattern pattern, BytesBuilder out) {
        boolean negative = unscaled.high() < 0;
        String digits = unscaled.toBigInteger().abs().toString();
        int point = digits.length() - scale;
        int places = scale;
        while (places > 0 && digitAt(digits, point + places - 1) == '0') {
            places--;
        }
        int wholeDigits = digits.equals("0") ? 0 : Math.max(point, 0);
        boolean fits = places <= pattern.scale() && wholeDigits <= pattern.wholeDigits();

        StringBuilder text = new StringBuilder();
        if (negative && pattern.after() == Sign.BRACKETS) {
            text.append('<');
        }
        appendSign(pattern.before(), negative, text);
        if (pattern.dollar()) {
            text.append('$');
        }
        int remaining = pattern.wholeDigits();
        for (int i = 0; i < pattern.whole().length(); i++) {
            char place = pattern.whole().charAt(i);
            if (place == ',') {
                appendOrBlank(Character.isDigit(last(text)), ',', text);
            } else {
                appendOrBlank(
                        !fits || place == '0' || remaining <= wholeDigits,
                        fits ? digitAt(digits, point - remaining) : '#',
                        text);
                remaining--;
            }
        }
        if (pattern.point()) {
            if (last(text) == ' ') {
                text.setCharAt(text.length() - 1, '0');
            }
            text.append(pattern.scale() == 0 ? ' ' : '.');
        }
        for (int i = 0; i < pattern.scale(); i++) {
            text.append(fits ? digitAt(digits, point + i) : '#');
        }
        appendSign(pattern.after(), negative, text);
        out.append(text.toString());
    }

    /** Zeros stand on both sides of the digits. */
    private static char digitAt(String digits, int index) {
        return index >= 0 && index < digits.length() ? digits.charAt(index) : '0';
    }

    /** A blank goes before the signs, so that they stay next to the number. */
    private static void appendOrBlank(boolean shown, char character, StringBuilder text) {
        if (shown) {
            text.append(character);
        } else {
            text.insert(endWithout("+-<", text), ' ');
        }
    }

    private static void appendSign(Sign sign, boolean negative, StringBuilder text) {
        if (sign == Sign.NONE) {
            return;
        }
        if (negative || sign == Sign.PLUS_OR_MINUS) {
            text.insert(endWithout(" ", text), sign == Sign.BRACKETS ? '>' : negative ? '-' : '+');
        } else {
            text.append(sign == Sign.BRACKETS ? "  " : " ");
        }
    }

    private static int endWithout(String characters, StringBuilder text) {
        int end = text.length();
        while (end > 0 && characters.indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        return end;
    }

    private static char last(StringBuilder text) {
        return text.isEmpty() ? 0 : text.charAt(text.length() - 1);
    }
}
