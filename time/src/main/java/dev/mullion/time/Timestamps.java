package dev.mullion.time;

/** Calendar arithmetic on instants, as seen on a zone's wall clock. Timestamps without a zone use {@link Zone#UTC}. */
public final class Timestamps {
    private Timestamps() {}

    /** The same time of day, {@code months} later. */
    public static long addMonths(long instant, int months, Zone zone) {
        long offset = zone.offsetAt(instant);
        long local = Micros.add(instant, offset);
        return zone.toInstant(Micros.of(Dates.addMonths(Micros.date(local), months), Micros.timeOfDay(local)), offset);
    }

    /** The same time of day, {@code days} later. */
    public static long addDays(long instant, long days, Zone zone) {
        long offset = zone.offsetAt(instant);
        long local = Micros.add(instant, offset);
        return zone.toInstant(Micros.of(Micros.date(local) + days, Micros.timeOfDay(local)), offset);
    }

    /** Adds a day-time interval: its whole days on the wall clock, and the rest as elapsed time. */
    public static long addDayTime(long instant, long interval, Zone zone) {
        if (isElapsed(interval, zone)) {
            return Micros.add(instant, interval);
        }
        return Micros.add(addDays(instant, interval / Micros.PER_DAY, zone), interval % Micros.PER_DAY);
    }

    /** Whether adding a day-time interval in this zone is plain addition. */
    public static boolean isElapsed(long interval, Zone zone) {
        return (interval > -Micros.PER_DAY && interval < Micros.PER_DAY) || zone.isFixed();
    }

    /** Adds the parts of a calendar interval, from the largest. */
    public static long add(long instant, int months, int days, long micros, Zone zone) {
        long afterMonths = months == 0 ? instant : addMonths(instant, months, zone);
        return Micros.add(days == 0 ? afterMonths : addDays(afterMonths, days, zone), micros);
    }

    /** Rounds the wall clock down to a multiple of {@code unit} microseconds, which must divide a day. */
    public static long truncate(long instant, long unit, Zone zone) {
        long offset = zone.offsetAt(instant);
        long local = Micros.add(instant, offset);
        return zone.toInstant(Micros.add(local, -Math.floorMod(local, unit)), offset);
    }

    /** The whole months from one local time to another, rounded toward zero. */
    public static long wholeMonthsBetween(long startLocal, long endLocal) {
        int startDate = Micros.date(startLocal);
        int endDate = Micros.date(endLocal);
        long timeAhead = Micros.timeOfDay(endLocal) - Micros.timeOfDay(startLocal);
        if (endDate > startDate && timeAhead < 0) {
            endDate--;
        } else if (endDate < startDate && timeAhead > 0) {
            endDate++;
        }
        return (monthsAndDays(endDate) - monthsAndDays(startDate)) / 32;
    }

    private static long monthsAndDays(int date) {
        long civil = Dates.civil(date);
        return (Dates.yearOf(civil) * 12L + Dates.monthOf(civil)) * 32 + Dates.dayOf(civil);
    }
}
