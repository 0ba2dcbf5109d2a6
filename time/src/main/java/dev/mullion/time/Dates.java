package dev.mullion.time;

/**
 * The proleptic Gregorian calendar on days since 1970-01-01, for every {@code int}.
 *
 * <p>The conversions are the affine functions of Neri and Schneider. They count years from March, which puts the leap
 * day last, and from an era early enough that nothing is negative.
 */
public final class Dates {
    private static final int DAYS_PER_ERA = 146_097;
    private static final long ERAS_BEFORE_YEAR_0 = 6_000_000;
    private static final long YEAR_SHIFT = 400 * ERAS_BEFORE_YEAR_0;
    private static final long DAY_SHIFT = 719_468 + DAYS_PER_ERA * ERAS_BEFORE_YEAR_0;
    private static final int MARCH_TO_JANUARY = 306;

    /** What each month has beyond 28 days, two bits a month. */
    private static final int EXTRA_DAYS = 0x3bbeecc;

    private Dates() {}

    /** Year, month and day in one value, for {@link #yearOf}, {@link #monthOf} and {@link #dayOf} to take apart. */
    public static long civil(int date) {
        long quarterDays = 4 * (date + DAY_SHIFT) + 3;
        long century = quarterDays / DAYS_PER_ERA;
        long ofCentury = (quarterDays - century * DAYS_PER_ERA) | 3;
        long yearOfCentury = (ofCentury * 2_939_745) >>> 32;
        int dayFromMarch = (int) (ofCentury - yearOfCentury * 1461) >>> 2;
        int monthAndDay = 2141 * dayFromMarch + 197_913;
        int nextYear = (MARCH_TO_JANUARY - 1 - dayFromMarch) >>> 31;
        long year = 100 * century + yearOfCentury + nextYear - YEAR_SHIFT;
        int month = (monthAndDay >>> 16) - 12 * nextYear;
        int day = (((monthAndDay & 0xffff) * 31_345) >>> 26) + 1; // Divides by 2141.
        return (year << 16) | (month << 8) | day;
    }

    public static int yearOf(long civil) {
        return (int) (civil >> 16);
    }

    public static int monthOf(long civil) {
        return ((int) civil >> 8) & 0xff;
    }

    public static int dayOf(long civil) {
        return (int) civil & 0xff;
    }

    /** Days since 1970 of a valid year, month and day. A far year gives more than an {@code int} holds. */
    public static long epochDay(int year, int month, int day) {
        int beforeMarch = (month - 3) >>> 31;
        long years = year + YEAR_SHIFT - beforeMarch;
        long centuries = years / 100;
        int dayFromMarch = ((979 * (month + 12 * beforeMarch) - 2919) >> 5) + day - 1;
        return ((1461 * years) >> 2) - centuries + (centuries >> 2) + dayFromMarch - DAY_SHIFT;
    }

    /** The date of a valid year, month and day. */
    public static int of(int year, int month, int day) {
        return exact(epochDay(year, month, day));
    }

    /** Narrows a count of days to a date, or fails if DATE cannot hold it. */
    public static int exact(long epochDay) {
        if ((int) epochDay != epochDay) {
            throw TimeCondition.ARITHMETIC_OVERFLOW.error(
                    "Day " + epochDay + " since 1970 is outside the range of DATE.");
        }
        return (int) epochDay;
    }

    public static boolean isValid(int year, int month, int day) {
        return month >= 1 && month <= 12 && day >= 1 && (day <= 28 || day <= lengthOfMonth(year, month));
    }

    public static boolean isLeap(int year) {
        return (year & (year % 25 == 0 ? 15 : 3)) == 0;
    }

    public static int lengthOfMonth(int year, int month) {
        return month == 2 && isLeap(year) ? 29 : 28 + ((EXTRA_DAYS >> (2 * month)) & 3);
    }

    public static int year(int date) {
        return yearOf(civil(date));
    }

    public static int quarter(int date) {
        return (month(date) + 2) / 3;
    }

    public static int month(int date) {
        return monthOf(civil(date));
    }

    public static int dayOfMonth(int date) {
        return dayOf(civil(date));
    }

    public static int dayOfYear(int date) {
        return (int) (date - epochDay(year(date), 1, 1)) + 1;
    }

    /** From 0 for Monday to 6 for Sunday. */
    public static int weekday(int date) {
        return (int) ((date + 3L + 7L * Integer.MAX_VALUE) % 7); // Day 0 was a Thursday.
    }

    /** The ISO 8601 week, from 1 to 53. */
    public static int weekOfYear(int date) {
        return (dayOfYear(thursdayOfWeek(date)) + 6) / 7;
    }

    /** The year that the ISO 8601 week belongs to. */
    public static int yearOfWeek(int date) {
        return year(thursdayOfWeek(date));
    }

    private static int thursdayOfWeek(int date) {
        // The weeks at both ends of the range have their Thursday inside it.
        return date + 3 - weekday(date);
    }

    /** The same day of the month {@code months} later, or that month's last day if it is too short. */
    public static int addMonths(int date, int months) {
        long civil = civil(date);
        long target = 12 * (yearOf(civil) + YEAR_SHIFT) + monthOf(civil) - 1 + months;
        long years = target / 12;
        int year = (int) (years - YEAR_SHIFT);
        int month = (int) (target - 12 * years) + 1;
        int day = dayOf(civil);
        return of(year, month, day <= 28 ? day : Math.min(day, lengthOfMonth(year, month)));
    }

    public static int lastOfMonth(int date) {
        long civil = civil(date);
        return exact((long) date - dayOf(civil) + lengthOfMonth(yearOf(civil), monthOf(civil)));
    }

    /** The Monday on or before the date. */
    public static int startOfWeek(int date) {
        return exact((long) date - weekday(date));
    }

    public static int startOfMonth(int date) {
        return exact(date + 1L - dayOfMonth(date));
    }

    public static int startOfQuarter(int date) {
        long civil = civil(date);
        return of(yearOf(civil), (monthOf(civil) - 1) / 3 * 3 + 1, 1);
    }

    public static int startOfYear(int date) {
        return of(year(date), 1, 1);
    }
}
