package dev.mullion.time;

/**
 * The proleptic Gregorian calendar on days since 1970-01-01, for every {@code int}.
 *
 * <p>The calendar repeats every era of 400 years, so small tables of the months from 1900 to 2299 serve all dates, and
 * the usual ones need no division. A "month number" counts months from January 1900.
 */
public final class Dates {
    private static final int FIRST_YEAR = 1900;
    private static final int FIRST_DATE = -25_567;
    private static final int DAYS_PER_ERA = 146_097;
    private static final int MONTHS_PER_ERA = 4800;

    /** What each month has beyond 28 days, two bits a month. */
    private static final int EXTRA_DAYS = 0x3bbeecc;

    /** The day of the era on which each month starts, and then the era's length. */
    private static final int[] MONTH_STARTS = new int[MONTHS_PER_ERA + 1];

    /** What to add to a day of the era in each month to get its {@link #civil} form. */
    private static final int[] TO_CIVIL = new int[MONTHS_PER_ERA];

    static {
        for (int number = 0; number < MONTHS_PER_ERA; number++) {
            int year = FIRST_YEAR + number / 12;
            int month = number % 12 + 1;
            TO_CIVIL[number] = (year << 16) + (month << 8) + 1 - MONTH_STARTS[number];
            MONTH_STARTS[number + 1] = MONTH_STARTS[number] + lengthOfMonth(year, month);
        }
    }

    private Dates() {}

    /** Year, month and day in one value, for {@link #yearOf}, {@link #monthOf} and {@link #dayOf} to take apart. */
    public static long civil(int date) {
        long days = (long) date - FIRST_DATE;
        long era = era(days, DAYS_PER_ERA);
        int dayOfEra = (int) (days - era * DAYS_PER_ERA);
        return ((400 * era) << 16) + (long) (TO_CIVIL[monthOfEra(dayOfEra)] + dayOfEra);
    }

    private static long era(long count, int perEra) {
        return count >= 0 && count < perEra ? 0 : Math.floorDiv(count, perEra);
    }

    private static int monthOfEra(int dayOfEra) {
        // Dividing by the mean month, half a month ahead, gives this month or the next.
        int estimate = ((dayOfEra + 15) * 8613) >>> 18;
        return estimate + ((dayOfEra - MONTH_STARTS[estimate]) >> 31);
    }

    private static long monthNumber(int date) {
        long days = (long) date - FIRST_DATE;
        long era = era(days, DAYS_PER_ERA);
        return era * MONTHS_PER_ERA + monthOfEra((int) (days - era * DAYS_PER_ERA));
    }

    private static long monthStart(long monthNumber) {
        long era = era(monthNumber, MONTHS_PER_ERA);
        return FIRST_DATE + era * DAYS_PER_ERA + MONTH_STARTS[(int) (monthNumber - era * MONTHS_PER_ERA)];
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
        return monthStart(12L * year + month - (12 * FIRST_YEAR + 1)) + day - 1;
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
        return month >= 1 && month <= 12 && day >= 1 && (day <= commonLength(month) || (day == 29 && isLeap(year)));
    }

    public static boolean isLeap(int year) {
        return (year & (year % 25 == 0 ? 15 : 3)) == 0;
    }

    public static int lengthOfMonth(int year, int month) {
        return month == 2 && isLeap(year) ? 29 : commonLength(month);
    }

    private static int commonLength(int month) {
        return 28 + ((EXTRA_DAYS >> (2 * month)) & 3);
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
        long source = monthNumber(date);
        long target = source + months;
        long sameDay = monthStart(target) + date - monthStart(source);
        long excess = sameDay - (monthStart(target + 1) - 1);
        // A minimum by masking, since a branch on the day of the month would often be mispredicted.
        return exact(sameDay - (excess & ~(excess >> 63)));
    }

    public static int lastOfMonth(int date) {
        return exact(monthStart(monthNumber(date) + 1) - 1);
    }

    /** The Monday on or before the date. */
    public static int startOfWeek(int date) {
        return exact((long) date - weekday(date));
    }

    public static int startOfMonth(int date) {
        return exact(monthStart(monthNumber(date)));
    }

    public static int startOfQuarter(int date) {
        long month = monthNumber(date);
        return exact(monthStart(month - (month + 3L * Integer.MAX_VALUE) % 3));
    }

    public static int startOfYear(int date) {
        return of(year(date), 1, 1);
    }
}
