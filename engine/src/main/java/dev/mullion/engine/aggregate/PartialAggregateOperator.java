package dev.mullion.engine.aggregate;

import dev.mullion.columns.memory.BatchSizes;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Rows;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StateWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reduces rows to states before an exchange. It never holds more groups than suit the cache, and where keys hardly
 * repeat it stops grouping, and passes each row on as a state of its own. Hot keys are reduced even then, or one instance
 * after the exchange would get all their rows.
 */
final class PartialAggregateOperator implements Operator {
    private static final int GROUPS_TO_JUDGE_BY = 1 << 16;
    private static final double MAX_GROUPS_PER_ROW = 0.6;
    private static final int MAX_GROUPS = 1 << 18;

    /** For long keys and growing states. It does not follow the memory limit, on which no result may depend. */
    private static final long MAX_BYTES = 8 << 20;

    private final Grouping grouping;
    private final Output output;
    private Groups groups;
    private long rows;
    private long bytesSinceWeighing;
    /** Null while all rows are grouped. */
    private @Nullable HotKeys hotKeys;

    PartialAggregateOperator(OperatorContext context, Grouping grouping) {
        this.grouping = grouping;
        output = new Output(context);
        groups = new Groups(grouping);
    }

    @Override
    public void push(int input, Batch batch) {
        if (hotKeys != null) {
            pass(hotKeys.withoutHot(batch, groups::addRows), isHeavy(batch));
            return;
        }
        groups.addRows(batch);
        rows += batch.size();
        if (groups.size() >= GROUPS_TO_JUDGE_BY && groups.size() > MAX_GROUPS_PER_ROW * rows) {
            hotKeys = new HotKeys(grouping, batch);
        }
        if (hotKeys != null || groups.size() >= MAX_GROUPS || isHeavy(batch)) {
            flush();
        }
    }

    private void pass(Batch cold, boolean withGroups) {
        Accumulators own = grouping.aggregates().create();
        own.addRows(Rows.range(0, cold.size()), cold.size(), cold);
        Batch states =
                cold.select(grouping.keys()).append(own.states(cold.size()).columns());
        if (withGroups) {
            states = Batch.concat(List.of(states, groups.states().slice(0, groups.size())));
            groups = new Groups(grouping);
        }
        output.set(states);
    }

    @Override
    public void endOfInput(int input) {
        flush();
    }

    @Override
    public @Nullable Batch poll() {
        return output.poll();
    }

    @Override
    public void snapshot(StateWriter state) {
        groups.snapshot(state);
    }

    @Override
    public void restore(Batch state) {
        groups.addStates(state);
    }

    /** Groups grow no faster than rows come, so they are weighed only now and then. */
    private boolean isHeavy(Batch added) {
        if (groups.size() == 0) {
            return false;
        }
        bytesSinceWeighing += BatchSizes.flat(added);
        if (bytesSinceWeighing < 2 * MAX_BYTES) {
            return false;
        }
        bytesSinceWeighing = 0;
        return groups.flatBytes() > MAX_BYTES;
    }

    private void flush() {
        if (groups.size() > 0) {
            output.set(groups.size(), groups.states());
            groups = new Groups(grouping);
            rows = 0;
        }
    }
}
