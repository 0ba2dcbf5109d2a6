package dev.mullion.columns.setting;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a duration as Flink's settings spell it: a whole number, then a unit that defaults to milliseconds. */
public final class Durations {
    private static final Pattern AMOUNT_AND_UNIT = Pattern.compile("(\\d{1,18})\\s*(\\p{L}*)");

    private Durations() {}

    /** Empty for other text, and for a duration whose microseconds do not fit in a long. */
    public static Optional<Duration> parse(String text) {
        Matcher matcher = AMOUNT_AND_UNIT.matcher(text.strip().toLowerCase(Locale.ROOT));
        ChronoUnit unit = matcher.matches() ? unit(matcher.group(2)) : null;
        if (unit == null) {
            return Optional.empty();
        }
        long amount = Long.parseLong(matcher.group(1));
        long unitMicros = Math.max(1, unit.getDuration().toNanos() / 1000);
        return amount > Long.MAX_VALUE / unitMicros ? Optional.empty() : Optional.of(Duration.of(amount, unit));
    }

    private static @Nullable ChronoUnit unit(String label) {
        return switch (label) {
            case "d", "day", "days" -> ChronoUnit.DAYS;
            case "h", "hour", "hours" -> ChronoUnit.HOURS;
            case "m", "min", "minute", "minutes" -> ChronoUnit.MINUTES;
            case "s", "sec", "secs", "second", "seconds" -> ChronoUnit.SECONDS;
            case "", "ms", "milli", "millis", "millisecond", "milliseconds" -> ChronoUnit.MILLIS;
            case "µs", "micro", "micros", "microsecond", "microseconds" -> ChronoUnit.MICROS;
            case "ns", "nano", "nanos", "nanosecond", "nanoseconds" -> ChronoUnit.NANOS;
            default -> null;
        };
    }
}
