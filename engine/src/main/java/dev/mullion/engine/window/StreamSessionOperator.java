package dev.mullion.engine.window;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.aggregate.Grouping;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StateForm;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.planner.plan.WindowClock;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates a stream in sessions, and gives the keys, the start and end, and the results of each once it has closed.
 * Aggregates see rows as they arrive. Where a row joins two sessions, the earlier session's rows come first.
 */
public final class StreamSessionOperator implements Operator {
    private final OperatorContext context;
    private final Grouping grouping;
    private final WindowClock clock;
    private final int start;
    private final int end;
    private final Output output;
    private SessionTable table;
    private long watermark = NO_WATERMARK;

    private StreamSessionOperator(OperatorContext context, Grouping grouping, WindowClock clock, int start, int end) {
        this.context = context;
        this.grouping = grouping;
        this.clock = clock;
        this.start = start;
        this.end = end;
        output = new Output(context);
        table = new SessionTable(grouping, clock);
    }

    /** Takes rows that have a window of their own, whose bounds are the columns {@code start} and {@code end}. */
    public static OperatorFactory factory(Grouping grouping, WindowClock clock, int start, int end) {
        return context -> new StreamSessionOperator(context, grouping, clock, start, end);
    }

    @Override
    public void push(int input, Batch batch) {
        int[] late = table.addRows(
                batch, batch.longs(start), batch.longs(end), batch.steps().perRow(watermark, batch.size()));
        if (late.length > 0) {
            context.dropLate(batch.take(late, late.length));
        }
        // A closed session may overlap an open one, and a snapshot could not tell them apart.
        watermark(batch.steps().isEmpty() ? watermark : batch.steps().last());
    }

    @Override
    public long watermark(long reached) {
        watermark = reached;
        table.close(reached, output);
        compactIfDue();
        return reached;
    }

    @Override
    public @Nullable Batch poll() {
        return output.poll();
    }

    /** How many keys and sessions are in memory, also closed ones. */
    int held() {
        return table.held();
    }

    @Override
    public void snapshot(StateWriter state) {
        Batch live = table.states();
        if (live.size() > 0) {
            state.writeByKey(live, grouping.stateKeys());
        }
    }

    @Override
    public void restore(Batch state) {
        new StateForm(grouping.keyTypes())
                .andOwn(ScalarType.BIGINT, ScalarType.BIGINT)
                .andLike(grouping.aggregates().sampleState())
                .check(state);
        table.addStates(state);
    }

    private void compactIfDue() {
        if (table.isWorthCompacting()) {
            Batch live = table.states();
            table = new SessionTable(grouping, clock);
            if (live.size() > 0) {
                table.addStates(live);
            }
        }
    }
}
