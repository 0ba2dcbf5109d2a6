package dev.mullion.stream.window;

import dev.mullion.stream.function.ReducingStateDescriptor;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Fires at every multiple of an interval after the window's first element, and at the window's end. */
public abstract class ContinuousTrigger<W extends Window> extends Trigger<Object, W> {
    private static final long serialVersionUID = 1;

    private final long interval;
    private final ReducingStateDescriptor<Long> nextFiring =
            new ReducingStateDescriptor<>("next-firing", Math::min, Long.class);

    ContinuousTrigger(Duration interval) {
        this.interval = WindowTimes.positiveMillis(interval, "A trigger's interval");
    }

    abstract void setTimer(long time, TriggerContext context);

    abstract void deleteTimer(long time, TriggerContext context);

    /** Sets the first timer, unless the window has one. */
    final void start(long time, W window, TriggerContext context) throws Exception {
        if (pending(context) == null) {
            setNext(time - time % interval, window, context);
        }
    }

    final TriggerResult onTimer(long time, W window, TriggerContext context) throws Exception {
        if (time == window.maxTimestamp()) {
            return TriggerResult.FIRE;
        }
        Long pending = pending(context);
        if (pending == null || pending != time) {
            return TriggerResult.CONTINUE;
        }
        context.getPartitionedState(nextFiring).clear();
        // When the input ends, a window without an end would go on firing for ever.
        if (window.maxTimestamp() < Long.MAX_VALUE || context.getCurrentWatermark() < Long.MAX_VALUE) {
            setNext(time, window, context);
        }
        return TriggerResult.FIRE;
    }

    @Override
    public final boolean canMerge() {
        return true;
    }

    @Override
    public final void onMerge(W window, OnMergeContext context) throws Exception {
        context.mergePartitionedState(nextFiring);
        Long pending = pending(context);
        if (pending != null) {
            setTimer(pending, context);
        }
    }

    @Override
    public final void clear(W window, TriggerContext context) throws Exception {
        Long pending = pending(context);
        if (pending != null) {
            deleteTimer(pending, context);
            context.getPartitionedState(nextFiring).clear();
        }
    }

    private @Nullable Long pending(TriggerContext context) throws Exception {
        return context.getPartitionedState(nextFiring).get();
    }

    private void setNext(long after, W window, TriggerContext context) throws Exception {
        long next = after < window.maxTimestamp() - interval ? after + interval : window.maxTimestamp();
        context.getPartitionedState(nextFiring).add(next);
        setTimer(next, context);
    }
}
