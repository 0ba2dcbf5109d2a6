package dev.mullion.stream.runtime.window;

import dev.mullion.stream.time.TimeDomain;
import dev.mullion.stream.window.Window;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A pane as a snapshot has it.
 *
 * @param window null for a built-in session
 */
record StoredPane(
        Object key,
        @Nullable Window window,
        long start,
        long last,
        @Nullable Object contents,
        long counter,
        @Nullable Long alarm,
        boolean wakesAtEnd,
        long[] eventTimers,
        long[] clockTimers) {
    static StoredPane of(Pane pane, Windows windows) {
        Pane.Timers timers = pane.timers == null ? new Pane.Timers(Map.of(), Map.of()) : pane.timers;
        return new StoredPane(
                windows.panes.key(pane.key),
                pane.isSession() ? null : pane.window(),
                pane.start,
                pane.last,
                pane.contents,
                pane.counter,
                pane.alarm == null ? null : pane.alarm.time,
                pane.wakesAtEnd,
                times(timers.event()),
                times(timers.clock()));
    }

    private static long[] times(Map<Long, ?> timers) {
        return timers.keySet().stream().mapToLong(Long::longValue).toArray();
    }

    void restore(long hash, Windows windows) {
        Pane pane = new Pane(windows.panes.idOf(key, hash), window, start, last);
        windows.panes.add(pane, windows.panes.above(pane.key, last, null));
        pane.contents = contents;
        pane.counter = counter;
        for (long time : eventTimers) {
            windows.timers.register(pane, TimeDomain.EVENT_TIME, time);
        }
        for (long time : clockTimers) {
            windows.timers.register(pane, TimeDomain.PROCESSING_TIME, time);
        }
        if (alarm != null) {
            windows.timers.setAlarm(pane, alarm);
        }
        pane.wakesAtEnd = wakesAtEnd;
    }
}
