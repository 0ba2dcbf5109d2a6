package dev.mullion.stream.runtime.window;

import dev.mullion.stream.runtime.TimerQueue;
import dev.mullion.stream.time.TimeDomain;
import dev.mullion.stream.window.TimeWindow;
import dev.mullion.stream.window.Window;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** One key's share of one window. */
final class Pane implements Wakeup {
    /** The key's number in {@link Panes}. */
    final int key;

    /** The window's last millisecond. */
    long last;

    /** The start of a built-in session, which grows in place and so has no window object. */
    long start;

    private final @Nullable Window window;

    @Nullable
    Object contents;

    long counter;

    /** Goes off when the window ends, and then when it closes. A window that never ends has none. */
    @Nullable
    Alarm alarm;

    byte placeInAlarm;

    /** Whether the trigger has set a timer for {@link #last}, which the alarm stands in for. */
    boolean wakesAtEnd;

    /** The trigger's other timers by their times. Most panes have none. */
    @Nullable
    Timers timers;

    @Nullable
    Pane older;

    @Nullable
    Pane newer;

    /** The same for all of a key's panes. See {@link Panes}. */
    @Nullable
    NavigableMap<Long, Pane> index;

    /** One map for each kind of time. */
    record Timers(Map<Long, TimerQueue.Timer<Wakeup>> event, Map<Long, TimerQueue.Timer<Wakeup>> clock) {}

    Pane(int key, @Nullable Window window, long start, long last) {
        this.key = key;
        this.window = window;
        this.start = start;
        this.last = last;
    }

    static Pane of(int key, Window window) {
        return new Pane(key, window, 0, window.maxTimestamp());
    }

    static Pane ofSession(int key, long start, long last) {
        return new Pane(key, null, start, last);
    }

    Window window() {
        return window != null ? window : new TimeWindow(start, last + 1);
    }

    boolean isSession() {
        return window == null;
    }

    Map<Long, TimerQueue.Timer<Wakeup>> timers(TimeDomain domain) {
        if (timers == null) {
            timers = new Timers(new HashMap<>(), new HashMap<>());
        }
        return domain == TimeDomain.EVENT_TIME ? timers.event : timers.clock;
    }

    /** Whether a new pane would do as well. State is kept elsewhere, under the key and the window. */
    boolean isBlank() {
        return contents == null
                && counter == 0
                && alarm == null
                && (timers == null || (timers.event.isEmpty() && timers.clock.isEmpty()));
    }
}
