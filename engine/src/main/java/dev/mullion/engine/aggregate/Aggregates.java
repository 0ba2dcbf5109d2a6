package dev.mullion.engine.aggregate;

import dev.mullion.columns.vector.Batch;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Aggregator;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * The aggregates of one step, side by side. Their states lie end to end in one batch.
 *
 * @param arguments for each aggregate, the positions of its arguments in the rows
 */
public record Aggregates(List<Aggregator> aggregators, List<int[]> arguments) implements Serializable {
    /** Accumulators that have no groups. */
    public Accumulators create() {
        List<Accumulator> created = new ArrayList<>();
        for (Aggregator aggregator : aggregators) {
            created.add(aggregator.create());
        }
        return new Accumulators(this, created);
    }

    public boolean isOrderSensitive() {
        return aggregators.stream().anyMatch(Aggregator::isOrderSensitive);
    }

    /** The number of columns in the states. */
    public int stateWidth() {
        return aggregators.stream().mapToInt(Aggregator::stateWidth).sum();
    }

    /** A row with the columns that states have. */
    public Batch sampleState() {
        Accumulators empty = create();
        empty.each().forEach(accumulator -> accumulator.ensureGroups(1));
        return empty.states(1);
    }

    /** Sources for merging, from the states that begin at column {@code from}. */
    public List<Accumulator> read(Batch states, int from) {
        List<Accumulator> sources = new ArrayList<>();
        int column = from;
        for (Aggregator aggregator : aggregators) {
            sources.add(aggregator.read(states.selectRange(column, column + aggregator.stateWidth())));
            column += aggregator.stateWidth();
        }
        return sources;
    }
}
