package dev.mullion.function.cast;

import static dev.mullion.columns.error.Condition.CAST_INVALID_INPUT;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Int128;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Loop;
import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import java.util.concurrent.TimeUnit;

/** One row of each cast among dates and timestamps, and between TIMESTAMP and seconds since 1970. */
final class TimestampConversions {
    private TimestampConversions() {}

    @Loop
    static int date(long instant, @Fixed Zone zone) {
        return zone.date(instant);
    }

    @Loop
    static long startOfDay(int date, @Fixed Zone zone) {
        return zone.startOfDay(date);
    }

    @Loop
    static long midnight(int date) {
        return Micros.of(date, 0);
    }

    @Loop
    static long toLocal(long instant, @Fixed Zone zone) {
        return zone.toLocal(instant);
    }

    @Loop
    static long toInstant(long local, @Fixed Zone zone) {
        return zone.toInstant(local);
    }

    @Loop
    static long wholeSeconds(long instant) {
        return Math.floorDiv(instant, Micros.PER_SECOND);
    }

    @Loop
    static double seconds(long instant) {
        return instant / (double) Micros.PER_SECOND;
    }

    /** Stops at the ends of the range, as Spark does in every mode. */
    @Loop
    static long ofWholeSeconds(long seconds) {
        return TimeUnit.SECONDS.toMicros(seconds);
    }

    @Loop
    static long ofDecimalSeconds(Int128 seconds, @Fixed int scale) {
        return seconds.toDecimal(scale).movePointRight(6).longValue();
    }

    @Loop
    static long ofSeconds(double seconds, @Fixed boolean ansi) {
        if (!Double.isFinite(seconds)) {
            throw CAST_INVALID_INPUT.error("%s cannot be cast to TIMESTAMP.", seconds);
        }
        double micros = seconds * Micros.PER_SECOND;
        if (ansi && Math.abs(micros) > 0x1p63) {
            throw IntervalConversions.overflow(seconds, ScalarType.TIMESTAMP);
        }
        return (long) micros;
    }
}
