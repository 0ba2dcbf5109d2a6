package dev.mullion.engine.window;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.engine.aggregate.Grouping;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.Reducible;
import dev.mullion.engine.operator.StateForm;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.planner.plan.TimeWindows;
import dev.mullion.planner.plan.WindowClock;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates a stream in aligned windows, and gives the keys, the end and the results of each once it has closed.
 * It takes the output of a {@link SpanOperator}, as it is or through a {@link PaneReducer}.
 */
public final class StreamSlideOperator implements Operator {
    private final OperatorContext context;
    private final boolean isReduced;
    private final Grouping grouping;
    private final WindowEnds ends;
    private final WindowClock clock;
    private final Output output;
    private Panes panes;
    private PaneSums sums;
    private long watermark = NO_WATERMARK;

    private record Slide(Grouping grouping, TimeWindows.Aligned shape, WindowClock clock) implements Reducible {
        @Override
        public Operator create(OperatorContext context) {
            return new StreamSlideOperator(context, grouping, shape, clock, false);
        }

        @Override
        public OperatorFactory reducer() {
            return context -> new PaneReducer(context, grouping, clock);
        }

        @Override
        public int[] reducedKeys() {
            return grouping.stateKeys();
        }

        @Override
        public OperatorFactory merger() {
            return context -> new StreamSlideOperator(context, grouping, shape, clock, true);
        }
    }

    private StreamSlideOperator(
            OperatorContext context,
            Grouping grouping,
            TimeWindows.Aligned shape,
            WindowClock clock,
            boolean isReduced) {
        this.context = context;
        this.isReduced = isReduced;
        this.grouping = grouping;
        ends = new WindowEnds(shape);
        this.clock = clock;
        output = new Output(context);
        panes = new Panes(grouping);
        sums = new PaneSums(panes, grouping.aggregates(), ends.period());
    }

    /** An aggregate that depends on the order of rows needs spans of one window. */
    public static OperatorFactory factory(Grouping grouping, TimeWindows.Aligned shape, WindowClock clock) {
        return grouping.aggregates().isOrderSensitive()
                ? context -> new StreamSlideOperator(context, grouping, shape, clock, false)
                : new Slide(grouping, shape, clock);
    }

    @Override
    public void push(int input, Batch batch) {
        Batch open = inOpenWindows(batch, isReduced ? batch.width() - 1 : batch.width());
        if (open.size() > 0 && isReduced) {
            panes.addReduced(open);
        } else if (open.size() > 0) {
            panes.addRows(open);
        }
    }

    /**
     * The first {@code width} columns, which end with the span. On a cluster, a lane that was idle or has just been
     * restored may have cut its spans under an older watermark than this step's, so they are cut again.
     */
    private Batch inOpenWindows(Batch batch, int width) {
        int size = batch.size();
        long[] firsts = batch.longs(width - 2);
        long earliest = Long.MAX_VALUE;
        for (int row = 0; row < size; row++) {
            earliest = Math.min(earliest, firsts[row]);
        }
        if (watermark == NO_WATERMARK || clock.closesAt(earliest) > watermark) {
            return batch.selectRange(0, width);
        }
        OpenWindows windows = new OpenWindows(clock, ends.period());
        long[] lasts = batch.longs(width - 1);
        long[] cut = new long[size];
        Arrays.setAll(cut, row -> windows.first(firsts[row], lasts[row], watermark));
        int[] kept =
                IntStream.range(0, size).filter(row -> cut[row] <= lasts[row]).toArray();
        long[] rows = isReduced ? batch.longs(width) : null;
        IntStream.range(0, size)
                .filter(row -> cut[row] > lasts[row])
                .forEach(row -> context.dropLate(new Batch(rows == null ? 1 : Math.toIntExact(rows[row]))));
        return batch.selectRange(0, width - 2)
                .append(new LongVector(size, cut, null), batch.column(width - 1))
                .take(kept, kept.length);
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
            sums = new PaneSums(panes, grouping.aggregates(), ends.period());
            if (live.size() > 0) {
                panes.addStates(live);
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
        new StateForm(grouping.keyTypes())
                .andLike(grouping.aggregates().sampleState())
                .andOwn(ScalarType.BIGINT, ScalarType.BIGINT)
                .check(state);
        long[] firsts = state.longs(state.width() - 2);
        long[] lasts = state.longs(state.width() - 1);
        for (int row = 0; row < state.size(); row++) {
            if (row == 0 || firsts[row] != firsts[row - 1] || lasts[row] != lasts[row - 1]) {
                StateForm.require(canFire(firsts[row], lasts[row]), "it has windows that the step does not make");
            }
        }
        panes.addStates(state);
    }

    /** At the ends of time, finding a window's start or when it closes overflows. */
    private boolean canFire(long first, long last) {
        return ends.isSpan(first, last) && ends.startOf(first) < first && clock.closesAt(first) <= clock.closesAt(last);
    }
}
