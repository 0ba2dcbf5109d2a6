package dev.mullion.stream.runtime.window;

import dev.mullion.stream.runtime.Millis;
import dev.mullion.stream.window.SessionWindows;
import java.util.ArrayList;
import java.util.List;

/** For the built-in sessions. A key's sessions never touch, so those that an element touches are neighbours. */
record SessionPlacement(SessionWindows<Object> assigner, Windows windows) implements Placement {
    @Override
    public boolean place(int key, Object element, long timestamp) throws Exception {
        long time = windows.timeOf(timestamp);
        long end = assigner.endOf(element, time);
        Pane session = windows.panes.above(key, Millis.plus(time, -2), null);
        if (session != null && session.start <= end) {
            session = join(session, Math.min(time, session.start), end);
        } else if (windows.hasClosed(end - 1)) {
            return false;
        } else {
            session = windows.open(Pane.ofSession(key, time, end - 1), session);
        }
        windows.add(session, element, timestamp);
        return true;
    }

    /** The session that comes of the window from {@code start} to {@code end}, which touches {@code first}. */
    private Pane join(Pane first, long start, long end) throws Exception {
        long last = Math.max(first.last, end - 1);
        if (first.newer == null || first.newer.start > end) {
            if (start == first.start && last == first.last) {
                return first;
            }
            if (windows.onlyAwaitsEnd(first)) {
                // Its alarm stays. When that goes off too early, it is set again.
                first.start = start;
                windows.panes.extend(first, last);
                return first;
            }
        }
        List<Pane> parts = new ArrayList<>();
        for (Pane part = first; part != null && part.start <= end; part = part.newer) {
            parts.add(part);
        }
        return windows.merge(parts, Pane.ofSession(first.key, start, Math.max(last, parts.getLast().last)));
    }
}
