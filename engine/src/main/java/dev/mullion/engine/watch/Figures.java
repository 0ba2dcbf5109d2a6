package dev.mullion.engine.watch;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Measured figures, rounded for people. */
public final class Figures {
    private static final List<String> BYTE_UNITS = List.of("B", "KB", "MB", "GB", "TB");

    private Figures() {}

    public static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** In units of 1,024, as the memory limit is. */
    public static String bytes(long bytes) {
        int unit = Math.min(BYTE_UNITS.size() - 1, (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes | 1)) / 10);
        return unit == 0 ? bytes + " B" : tenths((double) bytes / (1L << (10 * unit)), BYTE_UNITS.get(unit));
    }

    public static String time(Duration time) {
        if (time.isNegative()) {
            return "-" + time(time.negated());
        }
        if (time.toSeconds() == 0) {
            return tenths(time.toNanos() / 1e6, "ms");
        }
        if (time.toMinutes() == 0) {
            return tenths(time.toMillis() / 1e3, "s");
        }
        if (time.toHours() == 0) {
            return time.toMinutes() + " min " + time.toSecondsPart() + " s";
        }
        return time.toDays() == 0
                ? time.toHours() + " h " + time.toMinutesPart() + " min"
                : count(time.toDays()) + " d " + time.toHoursPart() + " h";
    }

    private static String tenths(double number, String unit) {
        return String.format(Locale.ROOT, "%.1f %s", number, unit);
    }
}
