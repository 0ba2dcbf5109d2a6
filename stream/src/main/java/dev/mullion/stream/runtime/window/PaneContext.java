package dev.mullion.stream.runtime.window;

import dev.mullion.stream.function.KeyedStateStore;
import dev.mullion.stream.function.OutputTag;
import dev.mullion.stream.runtime.ElementOperator;
import dev.mullion.stream.runtime.OutputBuffer;
import dev.mullion.stream.state.State;
import dev.mullion.stream.state.StateDescriptor;
import dev.mullion.stream.time.TimeDomain;
import dev.mullion.stream.window.Evictor;
import dev.mullion.stream.window.Trigger;
import dev.mullion.stream.window.Window;
import dev.mullion.stream.window.WindowAssigner;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What assigners, triggers, evictors and functions see of the operator. One object serves for all panes. */
final class PaneContext extends WindowAssigner.WindowAssignerContext
        implements Trigger.OnMergeContext, Evictor.EvictorContext, Firing.Context {
    private final ElementOperator<Object> operator;
    private final OutputBuffer<Object> out;
    private final Panes panes;
    private final PaneTimers timers;
    private final PaneStates states;
    private final boolean canMerge;
    private @Nullable Pane current;
    private List<Pane> parts = List.of();
    private boolean refusesClockTimers;
    private long now = Long.MIN_VALUE;

    PaneContext(
            ElementOperator<Object> operator,
            OutputBuffer<Object> out,
            Panes panes,
            PaneTimers timers,
            PaneStates states,
            boolean canMerge) {
        this.operator = operator;
        this.out = out;
        this.panes = panes;
        this.timers = timers;
        this.states = states;
        this.canMerge = canMerge;
    }

    PaneContext at(Pane pane) {
        current = pane;
        return this;
    }

    /** Sets the panes whose state {@link #mergePartitionedState} moves. */
    void setParts(List<Pane> merging) {
        parts = merging;
    }

    /** At the end of input, a trigger that always sets another timer would never let the job finish. */
    void refuseClockTimers(boolean refuses) {
        refusesClockTimers = refuses;
    }

    /** Never falls, even if the clock is set back, since a window that has fired would open again. */
    @Override
    public long getCurrentProcessingTime() {
        now = Math.max(now, operator.currentProcessingTime());
        return now;
    }

    @Override
    public long getCurrentWatermark() {
        return operator.currentWatermark();
    }

    @Override
    public long currentProcessingTime() {
        return getCurrentProcessingTime();
    }

    @Override
    public long currentWatermark() {
        return getCurrentWatermark();
    }

    @Override
    public void registerProcessingTimeTimer(long time) {
        if (!refusesClockTimers) {
            timers.register(pane(), TimeDomain.PROCESSING_TIME, time);
        }
    }

    @Override
    public void registerEventTimeTimer(long time) {
        timers.register(pane(), TimeDomain.EVENT_TIME, time);
    }

    @Override
    public void deleteProcessingTimeTimer(long time) {
        timers.delete(pane(), TimeDomain.PROCESSING_TIME, time);
    }

    @Override
    public void deleteEventTimeTimer(long time) {
        timers.delete(pane(), TimeDomain.EVENT_TIME, time);
    }

    @Override
    public <S extends State> S getPartitionedState(StateDescriptor<S, ?> descriptor) {
        return states.get(pane(), descriptor);
    }

    @Override
    public <S extends State> void mergePartitionedState(StateDescriptor<S, ?> descriptor) throws Exception {
        states.merge(parts, pane(), descriptor);
    }

    @Override
    public long getCounter() {
        return pane().counter;
    }

    @Override
    public void setCounter(long value) {
        pane().counter = value;
    }

    @Override
    public Object key() {
        return panes.key(pane().key);
    }

    @Override
    public Window window() {
        return pane().window();
    }

    @Override
    public KeyedStateStore windowState() {
        if (canMerge) {
            throw new UnsupportedOperationException("Windows that merge have no windowState(). Use globalState().");
        }
        return states.of(pane());
    }

    @Override
    public KeyedStateStore globalState() {
        return states.ofKeys;
    }

    @Override
    public <X> void output(OutputTag<X> tag, X value) {
        out.output(tag, value);
    }

    private Pane pane() {
        return Objects.requireNonNull(current);
    }
}
