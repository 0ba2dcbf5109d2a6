package dev.mullion.time.text;

import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import org.jspecify.annotations.Nullable;

/** The words that stand for a date or timestamp in a literal, or in a cast of a constant. */
public enum SpecialValue {
    EPOCH,
    NOW,
    TODAY,
    TOMORROW,
    YESTERDAY;

    /** The value that the text names, or null. A zone may follow any word but {@code now}, and has no effect. */
    public static @Nullable SpecialValue find(String text) {
        String trimmed = text.trim();
        for (SpecialValue value : values()) {
            int length = value.name().length();
            if (trimmed.regionMatches(true, 0, value.name(), 0, length)) {
                String zone = trimmed.substring(length).trim();
                return zone.isEmpty() || (value != NOW && Zone.find(zone) != null) ? value : null;
            }
        }
        return null;
    }

    public int date(long now, Zone zone) {
        return switch (this) {
            case EPOCH -> 0;
            case NOW, TODAY -> zone.date(now);
            case TOMORROW -> zone.date(now) + 1;
            case YESTERDAY -> zone.date(now) - 1;
        };
    }

    public long instant(long now, Zone zone) {
        return switch (this) {
            case EPOCH -> 0;
            case NOW -> now;
            case TODAY, TOMORROW, YESTERDAY -> zone.startOfDay(date(now, zone));
        };
    }

    public long local(long now, Zone zone) {
        return this == NOW ? zone.toLocal(now) : Micros.of(date(now, zone), 0);
    }
}
