package dev.mullion.engine.aggregate;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.memory.BatchSizes;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Rows;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StateWriter;

/** Keys and the state of their aggregates. */
final class Groups {
    private static final int KEYS_TO_SAMPLE = 256;

    private final Grouping grouping;
    private final GroupTable table;
    private final Accumulators accumulators;

    Groups(Grouping grouping) {
        this.grouping = grouping;
        table = new GroupTable(grouping.keyTypes());
        accumulators = grouping.aggregates().create();
    }

    int size() {
        return table.size();
    }

    /** About the bytes of the keys and states, judging the keys by the latest ones. */
    long flatBytes() {
        int sampled = Math.min(size(), KEYS_TO_SAMPLE);
        long ofSample = BatchSizes.flat(table.keys(Rows.range(size() - sampled, sampled), 0, sampled));
        return ofSample * size() / Math.max(1, sampled) + BatchSizes.flat(accumulators.states(size()));
    }

    void addRows(Batch rows) {
        int[] groups = table.add(rows.select(grouping.keys()));
        accumulators.addRows(groups, size(), rows);
    }

    void addStates(Batch states) {
        int keys = grouping.keys().length;
        int[] groups = table.add(states.selectRange(0, keys));
        accumulators.addStates(groups, size(), states, keys);
    }

    /** The keys and states of all groups, valid until the next change. */
    Output.Slices states() {
        return afterKeys(accumulators.states(size()));
    }

    /** The keys and results of the first {@code count} groups. Nothing is added afterwards. */
    Output.Slices results(int count) {
        return afterKeys(accumulators.results(count));
    }

    void snapshot(StateWriter state) {
        if (size() > 0) {
            state.writeByKey(states().slice(0, size()), grouping.stateKeys());
        }
    }

    private Output.Slices afterKeys(Batch values) {
        return (from, count) -> {
            int[] groups = Rows.range(from, count);
            return table.keys(groups, 0, count)
                    .append(values.take(groups, count).columns());
        };
    }
}
