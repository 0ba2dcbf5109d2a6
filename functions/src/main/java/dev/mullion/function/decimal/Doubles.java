package dev.mullion.function.decimal;

import dev.mullion.columns.type.DecimalType;

/** Spark rounds a double by its shortest decimal form. Most values can be rounded without making that form. */
public final class Doubles {
    /** Says that only the decimal form can decide. */
    public static final long UNKNOWN = Long.MIN_VALUE;

    private static final double MAX_UNITS = 0x1p40;

    /** Below {@link #MAX_UNITS}, the scaled double and the scaled decimal form differ by less than this. */
    private static final double MARGIN = 0x1p-10;

    private Doubles() {}

    /** The whole number nearest to {@code value * 10^scale}, or {@link #UNKNOWN} if that is large or close to a tie. */
    public static long roundedUnits(double value, int scale) {
        if (scale < 0 || scale > DecimalType.MAX_LONG_PRECISION) {
            return UNKNOWN;
        }
        double scaled = value * (double) Decimals.powerOfTen(scale);
        double nearest = Math.rint(scaled);
        return Math.abs(scaled) < MAX_UNITS && Math.abs(scaled - nearest) < 0.5 - MARGIN ? (long) nearest : UNKNOWN;
    }
}
