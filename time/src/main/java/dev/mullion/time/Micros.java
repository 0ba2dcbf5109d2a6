package dev.mullion.time;

import java.time.Instant;

/** Units of time in microseconds, and the parts of a timestamp that has no zone. */
public final class Micros {
    public static final long PER_MILLISECOND = 1000;
    public static final long PER_SECOND = 1_000_000;
    public static final long PER_MINUTE = 60 * PER_SECOND;
    public static final long PER_HOUR = 60 * PER_MINUTE;
    public static final long PER_DAY = 24 * PER_HOUR;

    /** What a parser returns in place of a date or timestamp when the text holds none. */
    public static final long INVALID = Long.MIN_VALUE;

    /** Seconds are whole multiples of 64 microseconds. Counting in those leaves room to add without overflow. */
    private static final int TICK_BITS = 6;

    private static final long TICKS_PER_SECOND = PER_SECOND >> TICK_BITS;
    private static final long TICKS_PER_DAY = PER_DAY >> TICK_BITS;

    /** More days than a timestamp reaches back, so that plain division rounds down. */
    private static final long DAY_SHIFT = 1 << 27;

    private Micros() {}

    public static int date(long micros) {
        return date(micros, 0);
    }

    /** The date on a clock that is {@code offset} microseconds, a whole number of seconds, ahead. */
    public static int date(long micros, long offset) {
        return (int) (ticks(micros, offset) / TICKS_PER_DAY - DAY_SHIFT);
    }

    /** The seconds since midnight on a clock that is {@code offset} microseconds ahead. */
    public static int secondOfDay(long micros, long offset) {
        return (int) (ticks(micros, offset) % TICKS_PER_DAY / TICKS_PER_SECOND);
    }

    private static long ticks(long micros, long offset) {
        return (micros >> TICK_BITS) + (offset >> TICK_BITS) + DAY_SHIFT * TICKS_PER_DAY;
    }

    public static int microOfSecond(long micros) {
        return (int) Math.floorMod(micros, PER_SECOND);
    }

    public static long timeOfDay(long micros) {
        return Math.floorMod(micros, PER_DAY);
    }

    public static long timeOfDay(int hour, int minute, int second, int micro) {
        return (hour * 3600L + minute * 60L + second) * PER_SECOND + micro;
    }

    /** The timestamp {@code time} microseconds after the start of a day; fails if TIMESTAMP cannot hold it. */
    public static long of(long epochDay, long time) {
        long micros = ofOrInvalid(epochDay, time);
        if (micros == INVALID) {
            throw TimeCondition.DATETIME_OVERFLOW.error(
                    "Day " + epochDay + " since 1970 is outside the range of TIMESTAMP.");
        }
        return micros;
    }

    /** As {@link #of}, but gives {@link #INVALID} in place of failing. */
    public static long ofOrInvalid(long epochDay, long time) {
        long micros = epochDay * PER_DAY + time;
        long ticks = epochDay * TICKS_PER_DAY + (time >> TICK_BITS);
        return Math.abs(epochDay) < DAY_SHIFT && micros >> TICK_BITS == ticks ? micros : INVALID;
    }

    /** Adds a length of time to a timestamp; fails if TIMESTAMP cannot hold the sum. */
    public static long add(long micros, long length) {
        long sum = micros + length;
        if (((micros ^ sum) & (length ^ sum)) < 0) {
            throw TimeCondition.DATETIME_OVERFLOW.error(
                    toInstant(micros) + " plus " + length + " microseconds is outside the range of TIMESTAMP.");
        }
        return sum;
    }

    public static long of(Instant instant) {
        long seconds = instant.getEpochSecond();
        long time = Math.floorMod(seconds, 86_400) * PER_SECOND + instant.getNano() / 1000;
        return of(Math.floorDiv(seconds, 86_400), time);
    }

    public static Instant toInstant(long micros) {
        return Instant.ofEpochSecond(Math.floorDiv(micros, PER_SECOND), microOfSecond(micros) * 1000L);
    }
}
