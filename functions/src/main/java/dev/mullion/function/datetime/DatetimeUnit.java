package dev.mullion.function.datetime;

import dev.mullion.time.Micros;
import org.jspecify.annotations.Nullable;

/** The units that timestamps are truncated to, moved by and measured in, from the smallest. */
enum DatetimeUnit {
    MICROSECOND(1),
    MILLISECOND(Micros.PER_MILLISECOND),
    SECOND(Micros.PER_SECOND),
    MINUTE(Micros.PER_MINUTE),
    HOUR(Micros.PER_HOUR),
    DAY(Micros.PER_DAY),
    WEEK(7 * Micros.PER_DAY),
    MONTH(1),
    QUARTER(3),
    YEAR(12);

    private final long size;

    DatetimeUnit(long size) {
        this.size = size;
    }

    /** The unit with this upper-case name, or null. */
    static @Nullable DatetimeUnit find(String name) {
        for (DatetimeUnit unit : values()) {
            if (unit.name().equals(name)) {
                return unit;
            }
        }
        return null;
    }

    /** The length in months if {@link #countsMonths}, and otherwise in microseconds. */
    long size() {
        return size;
    }

    boolean countsMonths() {
        return compareTo(MONTH) >= 0;
    }
}
