package dev.mullion.function.cast;

import static dev.mullion.columns.type.ScalarType.STRING;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.Int128;
import dev.mullion.function.decimal.Decimals;
import dev.mullion.function.decimal.WideDecimals;
import dev.mullion.function.decimal.Widened;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The casts from a boolean or a number to a string. */
final class ToText {
    /** A sign, a point, and the 19 digits of a long or a zero with 18 places. */
    private static final int MAX_LENGTH = 21;

    /** Up to this scale a decimal is never written with an exponent. */
    private static final int PLAIN_SCALE = 6;

    /** With the seven whole digits that Java writes without an exponent, these make the 15 that a double keeps. */
    private static final int PLACES = 8;

    private static final double PLACES_FACTOR = 1e8;

    private ToText() {}

    /** Without ANSI mode, a very small decimal gets an exponent. */
    static Expression convert(Expression value, boolean ansi) {
        DataType type = value.type();
        if (type instanceof DecimalType decimal) {
            boolean plain = ansi || decimal.scale() <= PLAIN_SCALE;
            return plain && type.layout() == Layout.LONG
                    ? Conversion.total(value, STRING, ToTextLoops.ofLong(decimal.scale()))
                    : Widened.call(Conversion.NAME, STRING, ToTextLoops.ofDecimal(decimal.scale(), plain), value);
        }
        Kernel kernel = switch ((ScalarType) type) {
            case BOOLEAN -> ToTextLoops.ofBoolean();
            case BIGINT -> ToTextLoops.ofLong(0);
            case FLOAT -> ToTextLoops.ofFloat();
            case DOUBLE -> ToTextLoops.ofDouble();
            default -> ToTextLoops.ofInt();
        };
        return Conversion.total(value, STRING, kernel);
    }

    @Loop
    static void ofBoolean(boolean value, BytesBuilder out) {
        out.append(value ? "true" : "false");
    }

    @Loop
    static void ofInt(int value, BytesBuilder out) {
        ofLong(value, 0, out);
    }

    /** Writes {@code value / 10^scale} with that many places, of which there are at most 18. */
    @Loop
    static void ofLong(long value, @Fixed int scale, BytesBuilder out) {
        byte[] text = out.reserve(MAX_LENGTH);
        int start = out.position();
        if (value < 0) {
            text[start++] = '-';
        }
        long rest = value < 0 ? value : -value; // Only the negative side holds every magnitude.
        int end = start + Math.max(digits(rest), scale + 1) + (scale > 0 ? 1 : 0);
        int point = scale > 0 ? end - scale - 1 : -1;
        for (int at = end - 1; at >= start; at--) {
            if (at == point) {
                text[at] = '.';
            } else {
                long tens = rest / 10;
                text[at] = (byte) ('0' + tens * 10 - rest);
                rest = tens;
            }
        }
        out.advanceTo(end);
    }

    @Loop
    static void ofDecimal(Int128 value, @Fixed int scale, @Fixed boolean plain, BytesBuilder out) {
        if (plain && value.fitsLong() && scale <= DecimalType.MAX_LONG_PRECISION) {
            ofLong(value.low(), scale, out);
            return;
        }
        RoundingMode towardZero = value.high() < 0 ? RoundingMode.CEILING : RoundingMode.FLOOR;
        Int128 whole = value.fitsLong() || scale == 0 ? null : WideDecimals.shift(value, -scale, towardZero);
        if (whole != null && whole.fitsLong()) {
            ofLong(whole.low(), 0, out);
            // The fraction is written with a one before it, which keeps its zeros and then becomes the point.
            int point = out.position();
            long power = Decimals.powerOfTen(scale);
            ofLong(power + Math.abs(value.low() - whole.low() * power), 0, out);
            out.reserve(0)[point] = '.';
        } else {
            BigDecimal decimal = value.toDecimal(scale);
            out.append(plain ? decimal.toPlainString() : decimal.toString());
        }
    }

    @Loop
    static void ofFloat(float value, BytesBuilder out) {
        out.append(Float.toString(value));
    }

    /** If a decimal of 15 digits reads back as the value, no other does, so it is the shortest form. */
    @Loop
    static void ofDouble(double value, BytesBuilder out) {
        double units = Math.rint(value * PLACES_FACTOR);
        if (Math.abs(value) < 1e-3 || Math.abs(value) >= 1e7 || units / PLACES_FACTOR != value) {
            out.append(Double.toString(value));
            return;
        }
        long digits = (long) units;
        int scale = PLACES;
        for (; scale > 1 && digits % 10 == 0; scale--) {
            digits /= 10;
        }
        ofLong(digits, scale, out);
    }

    private static int digits(long negated) {
        int count = 1;
        while (count <= DecimalType.MAX_LONG_PRECISION && negated <= -Decimals.powerOfTen(count)) {
            count++;
        }
        return count;
    }
}
