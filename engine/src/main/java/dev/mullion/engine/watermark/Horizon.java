package dev.mullion.engine.watermark;

import dev.mullion.columns.error.Notices;
import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.operator.OperatorContext;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/**
 * The latest event time that may move a watermark. It goes by the wall clock and never by earlier events, so a replay
 * of any period is free to jump, while one event with a wrong date cannot make all later ones late.
 */
public final class Horizon {
    private final Clock clock;
    private final long aheadMillis;
    private long passedOver;
    private long nextToTell = 1;

    public Horizon(OperatorContext context) {
        clock = context.clock();
        aheadMillis = context.settings().watermarkLead().map(Duration::toMillis).orElse(Long.MAX_VALUE);
    }

    /** A test's clock may be far behind the times of its events, so it counts only when it is ahead. */
    public long millis() {
        return aheadMillis == Long.MAX_VALUE
                ? Long.MAX_VALUE
                : Math.min(Math.max(System.currentTimeMillis(), clock.millis()), Long.MAX_VALUE - aheadMillis)
                        + aheadMillis;
    }

    public long micros() {
        return TimeUnit.MILLISECONDS.toMicros(millis());
    }

    /** Counts an event beyond the horizon, and tells of the first, the tenth, the hundredth and so on. */
    public void passOver(long eventMillis) {
        if (++passedOver == nextToTell) {
            nextToTell *= 10;
            Notices.tell(
                    "An event dated about %s is far ahead of the clock, and does not move the watermark (%d so far)."
                            + " %s sets how far ahead events may be.",
                    Instant.ofEpochMilli(eventMillis), passedOver, Settings.WATERMARK_LEAD);
        }
    }
}
