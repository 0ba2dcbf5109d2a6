package dev.mullion.stream.time;

import java.io.Serializable;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A length of time in the spelling of Flink 1, as in {@code Time.seconds(5)}. */
public record Time(Duration toDuration) implements Serializable {
    public static Time of(long size, TimeUnit unit) {
        return new Time(Duration.of(size, unit.toChronoUnit()));
    }

    public static Time milliseconds(long milliseconds) {
        return of(milliseconds, TimeUnit.MILLISECONDS);
    }

    public static Time seconds(long seconds) {
        return of(seconds, TimeUnit.SECONDS);
    }

    public static Time minutes(long minutes) {
        return of(minutes, TimeUnit.MINUTES);
    }

    public static Time hours(long hours) {
        return of(hours, TimeUnit.HOURS);
    }

    public static Time days(long days) {
        return of(days, TimeUnit.DAYS);
    }

    public long toMilliseconds() {
        return toDuration.toMillis();
    }
}
