package dev.mullion.function.cast;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.BOOLEAN;
import static dev.mullion.columns.type.ScalarType.DOUBLE;
import static dev.mullion.columns.type.ScalarType.FLOAT;
import static dev.mullion.columns.type.ScalarType.TINYINT;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.Int128;
import dev.mullion.function.decimal.DecimalTypes;
import dev.mullion.function.decimal.Decimals;
import dev.mullion.function.decimal.Doubles;
import dev.mullion.function.decimal.WideDecimals;
import dev.mullion.function.decimal.Widened;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;
import dev.mullion.function.kernel.NullUnless;
import java.math.BigDecimal;
import java.math.BigInteger;

/** The casts between a decimal and a boolean or any number. */
final class DecimalCasts {
    /** A double holds every integer up to this exactly. */
    private static final long EXACT_IN_DOUBLE = 1L << 53;

    private DecimalCasts() {}

    static Expression convert(Expression value, DataType type, Conversion conversion) {
        if (!(type instanceof DecimalType decimal)) {
            return fromDecimal(value, (DecimalType) value.type(), type, conversion);
        }
        if (value.type() == BOOLEAN) {
            return convert(NumberCasts.convert(value, TINYINT, conversion), type, conversion);
        }
        if (value.type().layout() == Layout.DOUBLE) {
            // NaN and the infinities give null in ANSI mode too.
            Kernel kernel = new NullUnless(DecimalCastsLoops.isFinite(), DecimalCastsLoops.fromDouble(decimal));
            return conversion.partial(value, type, new Widened(kernel, type.layout()));
        }
        return rescale(value, DecimalTypes.of(value.type()), decimal, conversion);
    }

    private static Expression rescale(Expression value, DecimalType from, DecimalType type, Conversion conversion) {
        Kernel general = new Widened(DecimalCastsLoops.fit(from.scale(), type), type.layout());
        if (!DecimalTypes.holds(type, from)) {
            return DecimalTypes.wholeDigits(type) > DecimalTypes.wholeDigits(from)
                    ? Conversion.total(value, type, general)
                    : conversion.partial(value, type, general);
        }
        int zeros = type.scale() - from.scale();
        if (zeros == 0 && value.type().layout() == type.layout()) {
            return Conversion.unchanged(value, type);
        }
        if (type.layout() == Layout.INT128) {
            return Conversion.total(value, type, general);
        }
        Expression unscaled = value.type().isIntegral() ? NumberCasts.asLong(value) : value;
        return Conversion.total(unscaled, type, DecimalCastsLoops.scaleUp(Decimals.powerOfTen(zeros)));
    }

    private static Expression fromDecimal(Expression value, DecimalType from, DataType type, Conversion conversion) {
        int scale = from.scale();
        if (type == DOUBLE && from.layout() == Layout.LONG) {
            return Conversion.total(value, type, DecimalCastsLoops.toDouble(scale));
        }
        if (type == DOUBLE || type == FLOAT) {
            return Widened.call(
                    Conversion.NAME,
                    type,
                    type == DOUBLE ? DecimalCastsLoops.wideToDouble(scale) : DecimalCastsLoops.toFloat(scale),
                    value);
        }
        if (type == BOOLEAN) {
            return Widened.call(Conversion.NAME, type, DecimalCastsLoops.toBoolean(), value);
        }
        if (conversion.ansi() && type != BIGINT && from.layout() == Layout.INT128) {
            // Spark goes by way of a double here, so a long run of nines becomes the next integer.
            return NumberCasts.convert(fromDecimal(value, from, DOUBLE, conversion), type, conversion);
        }
        Call whole =
                Widened.call(Conversion.NAME, BIGINT, DecimalCastsLoops.toLong(scale, conversion.ansi(), type), value);
        Expression checked = conversion.ansi() ? whole.onFailure(conversion.onFailure()) : whole;
        return type == BIGINT ? checked : NumberCasts.convert(checked, type, conversion);
    }

    @Loop
    static long scaleUp(long value, @Fixed long factor) {
        return value * factor;
    }

    @Loop
    static Int128 fit(Int128 value, @Fixed int scale, @Fixed DecimalType type) {
        return Decimals.fit(value, scale, type);
    }

    @Loop
    static boolean isFinite(double value) {
        return Double.isFinite(value);
    }

    @Loop
    static Int128 fromDouble(double value, @Fixed DecimalType type) {
        long units = Doubles.roundedUnits(value, type.scale());
        return units == Doubles.UNKNOWN
                ? Decimals.fit(BigDecimal.valueOf(value), type)
                : Decimals.fit(Int128.of(units), type.scale(), type);
    }

    @Loop
    static double toDouble(long value, @Fixed int scale) {
        // Dividing two exact doubles rounds only once.
        return value > -EXACT_IN_DOUBLE && value < EXACT_IN_DOUBLE && scale <= DecimalType.MAX_LONG_PRECISION
                ? (double) value / (double) Decimals.powerOfTen(scale)
                : largeToDouble(Int128.of(value), scale);
    }

    @Loop
    static double wideToDouble(Int128 value, @Fixed int scale) {
        return value.fitsLong() ? toDouble(value.low(), scale) : largeToDouble(value, scale);
    }

    private static double largeToDouble(Int128 value, int scale) {
        double nearest = WideDecimals.toDouble(value, scale);
        return Double.isNaN(nearest) ? value.toDecimal(scale).doubleValue() : nearest;
    }

    @Loop
    static float toFloat(Int128 value, @Fixed int scale) {
        return value.toDecimal(scale).floatValue();
    }

    @Loop
    static boolean toBoolean(Int128 value) {
        return (value.high() | value.low()) != 0;
    }

    @Loop
    static long toLong(Int128 value, @Fixed int scale, @Fixed boolean checked, @Fixed DataType type) {
        if (value.fitsLong()) {
            return scale > DecimalType.MAX_LONG_PRECISION ? 0 : value.low() / Decimals.powerOfTen(scale);
        }
        BigInteger whole = value.toDecimal(scale).toBigInteger();
        if (checked && whole.bitLength() >= Long.SIZE) {
            throw NumberCasts.overflow(value.toDecimal(scale), type);
        }
        return whole.longValue();
    }
}
