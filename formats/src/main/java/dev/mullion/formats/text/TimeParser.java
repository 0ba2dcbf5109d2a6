package dev.mullion.formats.text;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import dev.mullion.time.pattern.DatetimeParser;
import dev.mullion.time.text.DateText;
import dev.mullion.time.text.TimestampText;
import org.jspecify.annotations.Nullable;

/** Reads the dates or timestamps of one column, on one thread. */
public final class TimeParser {
    private static final int ISO_DATE_LENGTH = 10;

    private final DataType type;
    private final @Nullable DatetimeParser pattern;
    private final Zone zone;
    private final boolean isoOnly;
    private final RecentMinute minute = new RecentMinute();

    /** Without a pattern it takes what a cast takes, or with {@code isoOnly} only what starts with a whole ISO date. */
    public TimeParser(DataType type, @Nullable String pattern, Zone zone, boolean isoOnly) {
        this.type = type;
        this.pattern = pattern == null ? null : DatetimeParser.of(pattern);
        this.zone = zone;
        this.isoOnly = isoOnly;
    }

    /** The date or timestamp, or {@link Micros#INVALID}. */
    public long tryParse(byte[] text, int start, int end) {
        if (pattern != null) {
            return type == ScalarType.DATE
                    ? pattern.tryParseDate(text, start, end)
                    : type == ScalarType.TIMESTAMP
                            ? pattern.tryParse(text, start, end, zone)
                            : pattern.tryParseLocal(text, start, end);
        }
        if (isoOnly && !hasIsoDate(text, start, end)) {
            return Micros.INVALID;
        }
        if (type == ScalarType.DATE) {
            return DateText.tryParse(text, start, end);
        }
        long local = minute.tryParse(text, start, end);
        if (local != Micros.INVALID) {
            return type == ScalarType.TIMESTAMP ? zone.toInstant(local) : local;
        }
        minute.offer(text, start, end);
        if (type == ScalarType.TIMESTAMP) {
            return TimestampText.tryParse(text, start, end, zone);
        }
        // A cast would drop the zone.
        return TimestampText.hasZone(text, start, end) ? Micros.INVALID : TimestampText.tryParseLocal(text, start, end);
    }

    /** A cast would also take 2024 or 12:30, and would drop the time after a date. */
    private boolean hasIsoDate(byte[] text, int start, int end) {
        return (type == ScalarType.DATE ? end - start == ISO_DATE_LENGTH : end - start >= ISO_DATE_LENGTH)
                && text[start + 4] == '-'
                && text[start + 7] == '-'
                && Ascii.isDigit(text[start + 9]);
    }
}
