package dev.mullion.stream.runtime.window;

import dev.mullion.stream.runtime.stored.ObjectReader;
import dev.mullion.stream.runtime.stored.ObjectWriter;
import dev.mullion.stream.time.TimeDomain;
import dev.mullion.stream.window.Window;

/** The stored form of a pane: its window, or null and the times of a session; flags; its counter; and what it has. */
final class StoredPane {
    private static final int HAS_CONTENTS = 1;
    private static final int HAS_TIMERS = 2;
    private static final int HAS_ALARM = 4;
    private static final int WAKES_AT_END = 8;
    private static final TimeDomain[] DOMAINS = {TimeDomain.EVENT_TIME, TimeDomain.PROCESSING_TIME};

    private StoredPane() {}

    static void write(Pane pane, Windows windows, ObjectWriter out) {
        out.writeObject(pane.isSession() ? null : pane.window());
        if (pane.isSession()) {
            out.writeLong(pane.start);
            out.writeLong(pane.last - pane.start);
        }
        out.writeCount((pane.contents == null ? 0 : HAS_CONTENTS)
                | (pane.timers == null ? 0 : HAS_TIMERS)
                | (pane.alarm == null ? 0 : HAS_ALARM)
                | (pane.wakesAtEnd ? WAKES_AT_END : 0));
        out.writeLong(pane.counter);
        if (pane.contents != null) {
            windows.contents.snapshot(pane.contents, out);
        }
        if (pane.timers != null) {
            for (TimeDomain domain : DOMAINS) {
                out.writeCount(pane.timers(domain).size());
                pane.timers(domain).keySet().forEach(out::writeLong);
            }
        }
        if (pane.alarm != null) {
            out.writeLong(pane.alarm.time - pane.last);
        }
    }

    static void read(int key, Windows windows, ObjectReader in) {
        Pane pane;
        if (in.readNullable() instanceof Window window) {
            pane = Pane.of(key, window);
        } else {
            long start = in.readLong();
            pane = Pane.ofSession(key, start, start + in.readLong());
        }
        windows.panes.add(pane, windows.panes.above(key, pane.last, null));
        int flags = in.readCount();
        pane.counter = in.readLong();
        if ((flags & HAS_CONTENTS) != 0) {
            pane.contents = windows.contents.restore(in);
        }
        if ((flags & HAS_TIMERS) != 0) {
            for (TimeDomain domain : DOMAINS) {
                for (int left = in.readCount(); left > 0; left--) {
                    windows.timers.register(pane, domain, in.readLong());
                }
            }
        }
        if ((flags & HAS_ALARM) != 0) {
            windows.timers.setAlarm(pane, pane.last + in.readLong());
        }
        pane.wakesAtEnd = (flags & WAKES_AT_END) != 0;
    }
}
