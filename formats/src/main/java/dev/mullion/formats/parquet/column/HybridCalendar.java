package dev.mullion.formats.parquet.column;

import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.formats.parquet.page.ParquetFault;
import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import java.time.LocalDate;
import java.util.TimeZone;

/** Dates and timestamps that Spark wrote in its former calendar, which is Julian before 15 October 1582. */
public final class HybridCalendar {
    private static final int FIRST_GREGORIAN_DAY = -141_427;
    /** 1 March of the Julian year 0. Years counted from March end with their leap day. */
    private static final int JULIAN_MARCH_OF_YEAR_ZERO = -719_470;

    private static final int DAYS_IN_FOUR_YEARS = 1461;
    /** 1900-01-01 00:00 UTC. Before it, the former calendar also gave zones other offsets. */
    public static final long FIRST_COMMON_MICROSECOND = -2_208_988_800_000_000L;

    private HybridCalendar() {}

    /** Gives dates and timestamps the proleptic Gregorian ones of the same name, in place. */
    static void rebase(FlatVector values, String zoneId) {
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
        Zone zone = Zone.find(zoneId);
        if (zone == null) {
            throw ParquetFault.corrupt("its timestamps were written in the unknown zone " + zoneId);
        }
        TimeZone former = TimeZone.getTimeZone(zone.zoneId());
        for (int i = 0; i < values.size(); i++) {
            if (micros[i] < FIRST_COMMON_MICROSECOND) {
                micros[i] = rebase(micros[i], former, zone);
            }
        }
    }

    /** Keeps what the writer's clock showed. The former zones knew no local mean time, and the present ones do. */
    private static long rebase(long micros, TimeZone former, Zone zone) {
        long local = micros + former.getOffset(Math.floorDiv(micros, Micros.PER_MILLISECOND)) * Micros.PER_MILLISECOND;
        int day = (int) Math.floorDiv(local, Micros.PER_DAY);
        return zone.toInstant(day < FIRST_GREGORIAN_DAY ? local + (rebaseJulian(day) - day) * Micros.PER_DAY : local);
    }

    /** A Julian leap day that the Gregorian year lacks becomes 1 March, as in Spark. */
    private static int rebaseJulian(int day) {
        long quarterDays = 4L * (day - JULIAN_MARCH_OF_YEAR_ZERO) + 3;
        int year = (int) Math.floorDiv(quarterDays, DAYS_IN_FOUR_YEARS);
        int daysSinceMarch = Math.floorMod(quarterDays, DAYS_IN_FOUR_YEARS) / 4;
        return (int) (LocalDate.of(year, 3, 1).toEpochDay() + daysSinceMarch);
    }
}
