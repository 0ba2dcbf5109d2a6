package dev.mullion.formats.parquet.column;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.formats.parquet.page.ParquetFault;
import java.time.LocalDate;

/** Dates and timestamps that Spark wrote in its former calendar, which is Julian before 15 October 1582. */
final class HybridCalendar {
    private static final Condition READ_ANCIENT_DATETIME =
            new Condition("INCONSISTENT_BEHAVIOR_CROSS_VERSION", "42K0B").sub("READ_ANCIENT_DATETIME");

    private static final int FIRST_GREGORIAN_DAY = -141_427;
    /** 1 March of the Julian year 0. Years counted from March end with their leap day. */
    private static final int JULIAN_MARCH_OF_YEAR_ZERO = -719_470;

    private static final int DAYS_IN_FOUR_YEARS = 1461;
    /** 1900-01-01 00:00 UTC. Before it, the former calendar also gave zones other offsets. */
    private static final long FIRST_COMMON_MICROSECOND = -2_208_988_800_000_000L;

    private HybridCalendar() {}

    /** Gives dates the proleptic Gregorian day of the same name, in place, and refuses timestamps that would move. */
    static void rebase(FlatVector values) {
        if (values instanceof IntVector dates) {
            int[] days = dates.values();
            for (int i = 0; i < dates.size(); i++) {
                if (days[i] < FIRST_GREGORIAN_DAY) {
                    days[i] = rebaseJulian(days[i]);
                }
            }
            return;
        }
        long[] micros = ((LongVector) values).values();
        for (int i = 0; i < values.size(); i++) {
            if (micros[i] < FIRST_COMMON_MICROSECOND) {
                throw new ParquetFault(
                        READ_ANCIENT_DATETIME,
                        "it has timestamps before 1900 in Spark's legacy calendar; have Spark 3.1 or later rewrite it"
                                + " with the rebase modes for writing set to CORRECTED");
            }
        }
    }

    /** A Julian leap day that the Gregorian year lacks becomes 1 March, as in Spark. */
    private static int rebaseJulian(int day) {
        long quarterDays = 4L * (day - JULIAN_MARCH_OF_YEAR_ZERO) + 3;
        int year = (int) Math.floorDiv(quarterDays, DAYS_IN_FOUR_YEARS);
        int daysSinceMarch = Math.floorMod(quarterDays, DAYS_IN_FOUR_YEARS) / 4;
        return (int) (LocalDate.of(year, 3, 1).toEpochDay() + daysSinceMarch);
    }
}
