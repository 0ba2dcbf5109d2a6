package dev.mullion.function.datetime;

import static dev.mullion.function.definition.SqlType.DATE;
import static dev.mullion.function.definition.SqlType.TIMESTAMP;

import dev.mullion.function.definition.Scalar;
import dev.mullion.function.definition.Sql;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Prepared;
import dev.mullion.time.Dates;
import dev.mullion.time.Micros;
import dev.mullion.time.Timestamps;
import dev.mullion.time.Zone;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Rounding dates and timestamps down to the start of a unit. An unknown unit gives null, as in Spark. */
final class Truncation {
    private Truncation() {}

    static @Nullable DatetimeUnit timestampUnit(String text) {
        String name = text.toUpperCase(Locale.ROOT);
        return switch (name) {
            case "YYYY", "YY" -> DatetimeUnit.YEAR;
            case "MON", "MM" -> DatetimeUnit.MONTH;
            case "DD" -> DatetimeUnit.DAY;
            default -> DatetimeUnit.find(name);
        };
    }

    static @Nullable DatetimeUnit dateUnit(String text) {
        DatetimeUnit unit = timestampUnit(text);
        return unit != null && unit.compareTo(DatetimeUnit.WEEK) >= 0 ? unit : null;
    }

    @Scalar(
            name = "trunc",
            returns = DATE,
            doc = "The first day of the date's YEAR (YYYY, YY), QUARTER, MONTH (MON, MM) or WEEK.",
            example = "trunc(DATE '2024-02-29', 'quarter')")
    static int truncateDate(@Sql(DATE) int date, @Prepared("dateUnit") DatetimeUnit unit) {
        return switch (unit) {
            case YEAR -> Dates.startOfYear(date);
            case QUARTER -> Dates.startOfQuarter(date);
            case MONTH -> Dates.startOfMonth(date);
            case WEEK -> Dates.startOfWeek(date);
            case DAY, HOUR, MINUTE, SECOND, MILLISECOND, MICROSECOND -> date;
        };
    }

    @Scalar(
            name = "date_trunc",
            returns = TIMESTAMP,
            doc =
                    "The start of the timestamp's unit: one of trunc's, DAY (DD), HOUR, MINUTE, SECOND, MILLISECOND or MICROSECOND.",
            example = "date_trunc('hour', TIMESTAMP '2024-02-29 13:45:30')")
    static long truncateTimestamp(
            @Prepared("timestampUnit") DatetimeUnit unit, @Sql(TIMESTAMP) long instant, @Fixed Zone zone) {
        // A call for each unit lets the JIT divide by a constant.
        return switch (unit) {
            case MICROSECOND -> instant;
            case MILLISECOND -> Timestamps.truncate(instant, Micros.PER_MILLISECOND, Zone.UTC);
            case SECOND -> Timestamps.truncate(instant, Micros.PER_SECOND, Zone.UTC);
            case MINUTE -> Timestamps.truncate(instant, Micros.PER_MINUTE, zone);
            case HOUR -> Timestamps.truncate(instant, Micros.PER_HOUR, zone);
            case DAY -> Timestamps.truncate(instant, Micros.PER_DAY, zone);
            case WEEK, MONTH, QUARTER, YEAR -> zone.startOfDay(truncateDate(zone.date(instant), unit));
        };
    }
}
