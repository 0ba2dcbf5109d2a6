package dev.mullion.stream.runtime.window;

import dev.mullion.stream.runtime.Millis;
import dev.mullion.stream.runtime.TimerQueue;
import dev.mullion.stream.time.TimeDomain;

/**
 * When panes need attention. Each has one alarm, which waits for the window's end and then for the end of the allowed
 * lateness. It also serves as the trigger's timer for those times, so the usual triggers need no other.
 */
final class PaneTimers {
    /** The time that closes the windows. */
    final TimeDomain domain;

    private final TimerQueue<Pane> eventTimers = new TimerQueue<>();
    private final TimerQueue<Pane> clockTimers = new TimerQueue<>();
    private final long lateness;

    /** A clock that shows a window's last millisecond can still add elements to it, so its alarm waits for the next. */
    private final long alarmDelay;

    PaneTimers(boolean isEventTime, long lateness) {
        domain = isEventTime ? TimeDomain.EVENT_TIME : TimeDomain.PROCESSING_TIME;
        this.lateness = isEventTime ? lateness : 0;
        alarmDelay = isEventTime ? 0 : 1;
    }

    TimerQueue<Pane> queue(TimeDomain of) {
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
        pane.alarm = queue(domain).add(time + alarmDelay, pane);
    }

    long timeOf(TimerQueue.Timer<Pane> alarm) {
        return alarm.time() - alarmDelay;
    }

    /** Sets one of the trigger's timers. */
    void register(Pane pane, TimeDomain of, long time) {
        TimerQueue.Timer<Pane> alarm = of == domain ? pane.alarm : null;
        if (alarm != null && time == pane.last && (pane.wakesAtEnd || timeOf(alarm) <= time)) {
            pane.wakesAtEnd = true;
        } else if (alarm == null || time != closingTime(pane.last)) {
            pane.timers(of).computeIfAbsent(time, unset -> queue(of).add(time, pane));
        }
    }

    void delete(Pane pane, TimeDomain of, long time) {
        if (of == domain && time == pane.last) {
            pane.wakesAtEnd = false;
        }
        TimerQueue.Timer<Pane> timer = pane.timers == null ? null : pane.timers(of).remove(time);
        if (timer != null) {
            queue(of).cancel(timer);
        }
    }

    void cancelAll(Pane pane) {
        if (pane.alarm != null) {
            queue(domain).cancel(pane.alarm);
        }
        if (pane.timers != null) {
            pane.timers.event().values().forEach(eventTimers::cancel);
            pane.timers.clock().values().forEach(clockTimers::cancel);
        }
    }
}
