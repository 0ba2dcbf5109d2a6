package dev.mullion.stream.runtime.operator;

import dev.mullion.stream.function.Collector;
import dev.mullion.stream.function.KeyedStateStore;
import dev.mullion.stream.function.OutputTag;
import dev.mullion.stream.function.ProcessContext;
import dev.mullion.stream.runtime.ElementOperator;
import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.runtime.EntryKind;
import dev.mullion.stream.runtime.StateRows;
import dev.mullion.stream.runtime.StepContext;
import dev.mullion.stream.runtime.state.KeyedStates;
import dev.mullion.stream.runtime.state.KeyedTimers;
import dev.mullion.stream.runtime.stored.ObjectReader;
import dev.mullion.stream.time.TimeDomain;
import dev.mullion.stream.time.TimerService;
import org.jspecify.annotations.Nullable;

/** Runs a function that emits freely and may have timers and state, on one input or two. */
public final class ProcessOperator<OUT> extends ElementOperator<OUT> implements ProcessContext.Call, TimerService {
    private final boolean isKeyed;
    private final KeyedStates states;
    private final KeyedTimers eventTimers;
    private final KeyedTimers clockTimers;
    private final Calls calls;
    private @Nullable Object timerKey;
    private TimeDomain timeDomain = TimeDomain.EVENT_TIME;

    /** The methods of one function, bound to its context and collector. */
    record Calls(OnElement first, OnElement second, OnTimer timer) {}

    interface OnElement {
        void call(Object element) throws Exception;
    }

    interface OnTimer {
        void call(long time) throws Exception;
    }

    interface Binder<OUT> {
        Calls bind(ProcessContext.Call call, Collector<OUT> out);
    }

    ProcessOperator(StepContext context, boolean isKeyed, Binder<OUT> binder) {
        super(context);
        this.isKeyed = isKeyed;
        states = new KeyedStates(context.runner().clock());
        eventTimers = new KeyedTimers(states);
        clockTimers = new KeyedTimers(states);
        calls = binder.bind(this, out);
    }

    @Override
    protected @Nullable KeyedStateStore states() {
        return isKeyed ? states : null;
    }

    @Override
    protected void prefetch(long[] hashes, int from, int to) {
        states.prefetch(hashes, from, to);
    }

    @Override
    protected void process(int input, Object element, long timestamp) throws Exception {
        if (isKeyed) {
            states.select(key(), hash());
        }
        (input == 0 ? calls.first : calls.second).call(element);
        states.release();
    }

    @Override
    protected boolean fireEventTimer(long watermark) throws Exception {
        if (!eventTimers.isDue(watermark)) {
            return false;
        }
        fire(eventTimers, TimeDomain.EVENT_TIME);
        return true;
    }

    @Override
    public long nextTimer() {
        return Math.min(clockTimers.nextTime(), states.nextExpiry());
    }

    @Override
    protected boolean fireProcessingTimer(long now) throws Exception {
        if (!clockTimers.isDue(now)) {
            return states.expireNext(now);
        }
        fire(clockTimers, TimeDomain.PROCESSING_TIME);
        return true;
    }

    private void fire(KeyedTimers timers, TimeDomain domain) throws Exception {
        long time = timers.nextTime();
        timerKey = timers.selectNext();
        timeDomain = domain;
        out.setTimestamp(domain == TimeDomain.EVENT_TIME ? time : Elements.NO_TIMESTAMP);
        calls.timer.call(time);
        timerKey = null;
        states.release();
    }

    @Override
    protected void snapshotEntries(StateRows rows) {
        states.snapshot(rows);
        eventTimers.snapshot(rows, EntryKind.EVENT_TIMER);
        clockTimers.snapshot(rows, EntryKind.CLOCK_TIMER);
    }

    @Override
    protected void restoreEntry(EntryKind kind, Object key, long hash, ObjectReader rest) {
        switch (kind) {
            case EVENT_TIMER -> eventTimers.restore(key, hash, rest);
            case CLOCK_TIMER -> clockTimers.restore(key, hash, rest);
            default -> states.restore(key, hash, rest);
        }
    }

    @Override
    public @Nullable Long timestamp() {
        return Elements.boxed(out.timestamp());
    }

    @Override
    public TimerService timerService() {
        return this;
    }

    @Override
    public <X> void output(OutputTag<X> tag, X value) {
        out.output(tag, value);
    }

    @Override
    public Object currentKey() {
        return timerKey == null ? key() : timerKey;
    }

    @Override
    public TimeDomain timeDomain() {
        return timeDomain;
    }

    @Override
    public void registerProcessingTimeTimer(long time) {
        keyed(clockTimers).register(time);
    }

    @Override
    public void registerEventTimeTimer(long time) {
        keyed(eventTimers).register(time);
    }

    @Override
    public void deleteProcessingTimeTimer(long time) {
        keyed(clockTimers).delete(time);
    }

    @Override
    public void deleteEventTimeTimer(long time) {
        keyed(eventTimers).delete(time);
    }

    private KeyedTimers keyed(KeyedTimers timers) {
        if (!isKeyed) {
            throw new IllegalStateException("A timer belongs to a key. Call keyBy right before this operator.");
        }
        return timers;
    }
}
