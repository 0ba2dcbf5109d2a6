package dev.mullion.stream.runtime.window;

import dev.mullion.stream.function.KeyedStateStore;
import dev.mullion.stream.runtime.ElementOperator;
import dev.mullion.stream.runtime.EntryKind;
import dev.mullion.stream.runtime.StateRows;
import dev.mullion.stream.runtime.StepContext;
import dev.mullion.stream.runtime.TimerQueue;
import dev.mullion.stream.runtime.stored.ObjectReader;
import dev.mullion.stream.time.TimeDomain;

/** Puts keyed elements into their windows, and has the watermark and the clock fire those. */
final class WindowOperator extends ElementOperator<Object> {
    private final Windows windows;
    private final Placement placement;
    private final TimerQueue<Wakeup> eventTimers;
    private final TimerQueue<Wakeup> clockTimers;

    WindowOperator(StepContext context, WindowSpec spec) {
        super(context);
        windows = new Windows(spec, context, this, out);
        placement = Placement.of(context.own(spec.assigner()), windows);
        eventTimers = windows.timers.queue(TimeDomain.EVENT_TIME);
        clockTimers = windows.timers.queue(TimeDomain.PROCESSING_TIME);
    }

    @Override
    protected void process(int input, Object element, long timestamp) throws Exception {
        int key = windows.panes.idOf(key(), hash());
        if (!placement.place(key, element, timestamp)) {
            windows.panes.release(key);
            // An element that falls between two windows is late only if it is old enough.
            if (windows.hasClosed(timestamp)) {
                out.dropLate(element, timestamp);
            }
        }
    }

    @Override
    protected void prefetch(long[] hashes, int from, int to) {
        windows.panes.lookAhead.forElements(hashes, from, to, placement.depth());
    }

    @Override
    protected boolean fireEventTimer(long watermark) throws Exception {
        if (eventTimers.isDue(watermark)) {
            windows.fireTimer(TimeDomain.EVENT_TIME, false);
            return true;
        }
        // Once the final watermark had gone on, an event-time window downstream would find these results late.
        return watermark == FINAL_WATERMARK && fireAtEnd();
    }

    @Override
    public long nextTimer() {
        return Math.min(clockTimers.nextTime(), windows.states.nextExpiry());
    }

    @Override
    protected boolean fireProcessingTimer(long now) throws Exception {
        boolean isDue = clockTimers.isDue(now);
        if (isDue) {
            windows.fireTimer(TimeDomain.PROCESSING_TIME, false);
        }
        return isDue || windows.states.expireNext(now);
    }

    @Override
    protected boolean fireAtEnd() throws Exception {
        boolean isPending = !clockTimers.isEmpty();
        if (isPending) {
            windows.fireTimer(TimeDomain.PROCESSING_TIME, true);
        }
        return isPending;
    }

    @Override
    protected KeyedStateStore states() {
        return windows.states.ofKeys;
    }

    @Override
    protected void snapshotEntries(StateRows rows) {
        Panes panes = windows.panes;
        panes.forEach(pane ->
                StoredPane.write(pane, windows, rows.add(EntryKind.PANE, panes.key(pane.key), panes.hash(pane.key))));
        windows.states.snapshot(rows);
    }

    @Override
    protected void restoreEntry(EntryKind kind, Object key, long hash, ObjectReader rest) {
        if (kind == EntryKind.PANE) {
            StoredPane.read(windows.panes.idOf(key, hash), windows, rest);
        } else {
            windows.states.restore(kind, key, hash, rest);
        }
    }
}
