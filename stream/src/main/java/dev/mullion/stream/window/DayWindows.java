package dev.mullion.stream.window;

import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import java.time.ZoneId;
import java.util.List;

/** One window for each calendar day of a zone. A day on which the clocks change is shorter or longer than 24 hours. */
public final class DayWindows extends AlignedWindows {
    private static final long serialVersionUID = 1;

    private final Zone zone;
    private final boolean isEventTime;

    private DayWindows(String zone, boolean isEventTime) {
        this.zone = Zone.of(zone);
        this.isEventTime = isEventTime;
    }

    /** Days in event time, in a zone such as {@code Europe/Berlin}. */
    public static DayWindows of(String zone) {
        return new DayWindows(zone, true);
    }

    public static DayWindows of(ZoneId zone) {
        return of(zone.getId());
    }

    public static DayWindows ofProcessingTime(String zone) {
        return new DayWindows(zone, false);
    }

    public static DayWindows ofProcessingTime(ZoneId zone) {
        return ofProcessingTime(zone.getId());
    }

    @Override
    public List<TimeWindow> windowsAt(long time) {
        return List.of(sliceAt(time));
    }

    @Override
    public TimeWindow sliceAt(long time) {
        WindowTimes.requireTimestamp(time);
        int date = zone.date(Math.multiplyExact(time, Micros.PER_MILLISECOND));
        // Clocks that are set back across midnight show the old date again after the new day has begun.
        if (time >= startOf(date + 1)) {
            date++;
        }
        return new TimeWindow(startOf(date), startOf(date + 1));
    }

    @Override
    public boolean isEventTime() {
        return isEventTime;
    }

    private long startOf(int date) {
        return zone.startOfDay(date) / Micros.PER_MILLISECOND;
    }
}
