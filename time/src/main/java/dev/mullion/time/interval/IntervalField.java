package dev.mullion.time.interval;

import dev.mullion.time.Micros;

/** The fields of the year-month and day-time interval types, from the largest. */
public enum IntervalField {
    YEAR(12),
    MONTH(1),
    DAY(Micros.PER_DAY),
    HOUR(Micros.PER_HOUR),
    MINUTE(Micros.PER_MINUTE),
    SECOND(Micros.PER_SECOND);

    private final long size;

    IntervalField(long size) {
        this.size = size;
    }

    /** The length of one unit: in months for a year-month field, in microseconds for a day-time field. */
    public long size() {
        return size;
    }

    public boolean isYearMonth() {
        return this == YEAR || this == MONTH;
    }

    /** Drops what is finer than this field, toward zero. SECOND keeps its fraction. */
    public long truncate(long interval) {
        return this == SECOND ? interval : interval - interval % size;
    }

    IntervalField next() {
        return values()[ordinal() + 1];
    }

    /** What stands before this field when it is not the first. */
    char separator() {
        return switch (this) {
            case YEAR, MONTH -> '-';
            case DAY, HOUR -> ' ';
            case MINUTE, SECOND -> ':';
        };
    }
}
