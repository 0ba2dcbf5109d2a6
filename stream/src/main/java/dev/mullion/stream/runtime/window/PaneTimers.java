package dev.mullion.stream.runtime.window;

import dev.mullion.stream.runtime.Millis;
import dev.mullion.stream.runtime.TimerQueue;
import dev.mullion.stream.time.TimeDomain;
import org.jspecify.annotations.Nullable;

/**
 * When panes need attention. Each has one alarm, which waits for the window's end and then for the end of the allowed
 * lateness. It also serves as the trigger's timer for those times, so the usual triggers need no other.
 */
final class PaneTimers {
    private static final int RECENT_BITS = 12;

    /** The time that closes the windows. */
    final TimeDomain domain;

    private final TimerQueue<Wakeup> eventTimers = new TimerQueue<>();
    private final TimerQueue<Wakeup> clockTimers = new TimerQueue<>();
    private final long lateness;

    /** Some of the alarms that still take panes, by their time. */
    private final @Nullable Alarm[] recent = new Alarm[1 << RECENT_BITS];

    /** A clock that shows a window's last millisecond can still add elements to it, so its alarm waits for the next. */
    private final long alarmDelay;

    PaneTimers(boolean isEventTime, long lateness) {
        domain = isEventTime ? TimeDomain.EVENT_TIME : TimeDomain.PROCESSING_TIME;
        this.lateness = isEventTime ? lateness : 0;
        alarmDelay = isEventTime ? 0 : 1;
    }

    TimerQueue<Wakeup> queue(TimeDomain of) {
        return of == TimeDomain.EVENT_TIME ? eventTimers : clockTimers;
    }

    /** When a window with this last millisecond is dropped. */
    long closingTime(long last) {
        return Millis.plus(last, lateness);
    }

    boolean hasEnded(long last, long watermark) {
        return domain == TimeDomain.EVENT_TIME && last <= watermark;
    }

    boolean hasClosed(long last, long watermark) {
        return hasEnded(last, watermark) && closingTime(last) <= watermark;
    }

    /** Sets the first alarm of a new pane. */
    void start(Pane pane, long watermark) {
        if (pane.last != Long.MAX_VALUE) {
            setAlarm(pane, hasEnded(pane.last, watermark) ? closingTime(pane.last) : pane.last);
        }
    }

    void setAlarm(Pane pane, long time) {
        int slot = (int) ((time * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - RECENT_BITS));
        Alarm alarm = recent[slot];
        if (alarm == null || alarm.time != time || !alarm.hasRoom()) {
            alarm = new Alarm(time, alarmDelay, queue(domain));
            recent[slot] = alarm;
        }
        alarm.add(pane);
    }

    /** Sets one of the trigger's timers. */
    void register(Pane pane, TimeDomain of, long time) {
        Alarm alarm = of == domain ? pane.alarm : null;
        if (alarm != null && time == pane.last && (pane.wakesAtEnd || alarm.time <= time)) {
            pane.wakesAtEnd = true;
        } else if (alarm == null || time != closingTime(pane.last)) {
            pane.timers(of).computeIfAbsent(time, unset -> queue(of).add(time, pane));
        }
    }

    void delete(Pane pane, TimeDomain of, long time) {
        if (of == domain && time == pane.last) {
            pane.wakesAtEnd = false;
        }
        TimerQueue.Timer<Wakeup> timer =
                pane.timers == null ? null : pane.timers(of).remove(time);
        if (timer != null) {
            queue(of).cancel(timer);
        }
    }

    void cancelAll(Pane pane) {
        if (pane.alarm != null) {
            pane.alarm.remove(pane);
        }
        if (pane.timers != null) {
            pane.timers.event().values().forEach(eventTimers::cancel);
            pane.timers.clock().values().forEach(clockTimers::cancel);
        }
    }
}
