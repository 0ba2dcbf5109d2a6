package dev.mullion.stream.runtime.window;

import dev.mullion.stream.runtime.TimerQueue;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Some of the panes whose windows end or close at one time. They share a timer, and are fetched from memory together. */
final class Alarm implements Wakeup {
    private static final int CAPACITY = 64;
    private static final @Nullable Pane[] GONE = {};

    final long time;
    private final TimerQueue<Wakeup> queue;
    private final TimerQueue.Timer<Wakeup> timer;
    private @Nullable Pane[] panes = new Pane[4];
    private int size;
    private int left;
    private boolean hasRoom = true;

    /** Goes off {@code delay} after its time. */
    Alarm(long time, long delay, TimerQueue<Wakeup> queue) {
        this.time = time;
        this.queue = queue;
        timer = queue.add(time + delay, this);
    }

    boolean hasRoom() {
        return hasRoom;
    }

    void add(Pane pane) {
        if (size == panes.length) {
            panes = Arrays.copyOf(panes, 4 * size);
        }
        pane.alarm = this;
        pane.placeInAlarm = (byte) size;
        panes[size++] = pane;
        left++;
        hasRoom = size < CAPACITY;
    }

    /** Takes a pane out, unless the alarm has gone off. */
    void remove(Pane pane) {
        if (panes != GONE) {
            panes[pane.placeInAlarm] = null;
            if (--left == 0) {
                hasRoom = false;
                queue.cancel(timer);
            }
        }
    }

    /** Hands over the panes, with null for those that were taken out. */
    @Nullable
    Pane[] goOff() {
        @Nullable Pane[] due = panes;
        panes = GONE;
        hasRoom = false;
        return due;
    }
}
