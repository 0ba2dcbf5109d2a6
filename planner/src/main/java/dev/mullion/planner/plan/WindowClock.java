package dev.mullion.planner.plan;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.expression.Expression;
import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import java.io.Serializable;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import org.jspecify.annotations.Nullable;

/**
 * How the bounds of windows relate to the time of rows and watermarks.
 *
 * @param tick how many microseconds a window's last instant lies before its end
 * @param zone the zone on whose wall clock the windows are cut, or null if they are cut on the time as it is
 */
public record WindowClock(long tick, @Nullable Zone zone) implements Serializable {
    /** For {@code window()} and {@code session_window()}. */
    public static final WindowClock SPARK = new WindowClock(1, null);

    /** For TUMBLE and its kin, which cut a time that is an instant on the wall clock of the session's zone. */
    public static WindowClock flink(Expression time, Zone sessionZone) {
        return new WindowClock(Micros.PER_MILLISECOND, time.type() == ScalarType.TIMESTAMP ? sessionZone : null);
    }

    /** The type of the start and end of windows on {@code time}. */
    public DataType boundType(Expression time) {
        return zone == null ? time.type() : ScalarType.TIMESTAMP_NTZ;
    }

    /**
     * The least watermark that closes a window with this end, and so makes its rows late. It never falls as the end
     * rises. A wall-clock time that comes twice closes its window the second time, and a skipped one at the jump.
     */
    public long closesAt(long end) {
        long last = TimeShift.plus(end, -tick);
        if (zone == null) {
            return last;
        }
        long earlier = zone.toInstant(last);
        if (zone.offsetAt(earlier - Micros.PER_DAY) == zone.offsetAt(earlier + Micros.PER_DAY)) {
            return earlier;
        }
        ZoneOffsetTransition change =
                zone.zoneId().getRules().getTransition(LocalDateTime.ofInstant(Micros.toInstant(last), ZoneOffset.UTC));
        if (change == null) {
            return earlier;
        }
        return change.isGap()
                ? Micros.of(change.getInstant())
                : last - change.getOffsetAfter().getTotalSeconds() * Micros.PER_SECOND;
    }
}
