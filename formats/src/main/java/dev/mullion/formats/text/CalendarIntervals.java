package dev.mullion.formats.text;

import dev.mullion.columns.vector.Int128;
import dev.mullion.time.interval.CalendarInterval;

/** How a vector holds a calendar interval: the months and the days in the high half, and the microseconds in the low. */
public final class CalendarIntervals {
    private CalendarIntervals() {}

    public static Int128 pack(int months, int days, long micros) {
        return new Int128(((long) months << 32) | Integer.toUnsignedLong(days), micros);
    }

    public static CalendarInterval unpack(Int128 stored) {
        return new CalendarInterval((int) (stored.high() >> 32), (int) stored.high(), stored.low());
    }
}
