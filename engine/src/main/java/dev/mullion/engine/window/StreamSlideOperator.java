package dev.mullion.engine.window;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.aggregate.Grouping;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.planner.plan.WindowClock;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates a stream in aligned windows, and gives the keys, the end and the results of each once it has closed.
 * It takes the output of a {@link SpanOperator}.
 */
public final class StreamSlideOperator implements Operator {
    private final Grouping grouping;
    private final long period;
    private final WindowClock clock;
    private final Output output;
    private Panes panes;
    private PaneSums sums;
    private long watermark = NO_WATERMARK;

    private StreamSlideOperator(OperatorContext context, Grouping grouping, long period, WindowClock clock) {
        this.grouping = grouping;
        this.period = period;
        this.clock = clock;
        output = new Output(context);
        panes = new Panes(grouping);
        sums = new PaneSums(panes, grouping.aggregates(), period);
    }

    /** An aggregate that depends on the order of rows needs spans of one window. */
    public static OperatorFactory factory(Grouping grouping, long period, WindowClock clock) {
        return context -> new StreamSlideOperator(context, grouping, period, clock);
    }

    @Override
    public void push(int input, Batch batch) {
        panes.addRows(batch);
    }

    @Override
    public long watermark(long reached) {
        watermark = reached;
        return reached;
    }

    @Override
    public @Nullable Batch poll() {
        Batch batch = output.poll();
        if (batch != null || watermark == NO_WATERMARK) {
            return batch;
        }
        if (sums.fire(end -> clock.closesAt(end) <= watermark, output)) {
            return output.poll();
        }
        if (watermark != FINAL_WATERMARK && sums.isWorthCompacting()) {
            Batch live = sums.liveStates();
            panes = new Panes(grouping);
            sums = new PaneSums(panes, grouping.aggregates(), period);
            if (live.size() > 0) {
                restore(live);
            }
        }
        return null;
    }

    /** How many keys and cells are in memory, also those of closed windows. */
    int held() {
        return panes.keys().size() + panes.cellCount();
    }

    @Override
    public void snapshot(StateWriter state) {
        Batch live = sums.liveStates();
        if (live.size() > 0) {
            state.writeByKey(live, grouping.stateKeys());
        }
    }

    @Override
    public void restore(Batch state) {
        panes.addStates(state);
    }
}
