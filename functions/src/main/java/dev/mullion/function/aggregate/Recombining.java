package dev.mullion.function.aggregate;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Aggregator;
import dev.mullion.function.kernel.Multiset;
import java.util.Arrays;
import java.util.List;

/**
 * A running aggregate for any accumulator that cannot retract. A group's rows are the leaves of a tree whose nodes hold
 * partial states, so a change costs one merge for each level and nothing is ever subtracted.
 *
 * <p>A node's state is a group of the accumulator. Those cannot be emptied, so a changed node takes a new one, and the
 * accumulator is replaced when most of its groups are spent.
 */
final class Recombining implements RunningAggregate {
    private static final int EMPTY = -1;
    private static final int SLACK = 1024;

    private final Aggregator aggregator;
    private final GroupMultisets rows;
    private final Forest forest = new Forest();
    private int[] leafOfEntry = new int[0];
    private Accumulator accumulator;
    private int states;
    private int statesAfterRenewal;

    /** The work that is planned: entries to add to new states, and then merges among states. */
    private final Moves additions = new Moves();

    private final Moves merges = new Moves();

    Recombining(Aggregator aggregator, List<DataType> types) {
        this.aggregator = aggregator;
        rows = new GroupMultisets(types, aggregator.isOrderSensitive() ? Multiset.Kind.LISTED : Multiset.Kind.COUNTED);
        accumulator = aggregator.create();
    }

    @Override
    public void ensureGroups(int groups) {
        forest.ensureGroups(groups);
    }

    @Override
    public void change(int[] groups, Batch arguments, boolean[] adds) {
        noteChanges(groups, rows.apply(groups, arguments, adds).entries());
    }

    @Override
    public Vector results(int[] groups) {
        if (states > 2L * statesAfterRenewal + 2L * forest.size() + SLACK) {
            accumulator = aggregator.create();
            states = 0;
            statesOf(forest.forgetAll());
            statesAfterRenewal = states;
        }
        int[] roots = new int[groups.length];
        Arrays.setAll(roots, i -> forest.root(groups[i]));
        return Accumulating.copy(aggregator, accumulator, statesOf(roots)).result(groups.length);
    }

    @Override
    public Batch write(int[] groups) {
        return new Batch(groups.length, rows.write(groups));
    }

    @Override
    public void read(int[] groups, Batch state) {
        GroupMultisets.Loaded loaded = rows.read(groups, state.column(0));
        noteChanges(loaded.groups(), loaded.entries());
    }

    @Override
    public int stateWidth() {
        return 1;
    }

    @Override
    public long footprint() {
        return rows.footprint();
    }

    private void noteChanges(int[] groups, int[] entries) {
        leafOfEntry = Growth.ensure(leafOfEntry, rows.footprint(), Forest.NONE);
        for (int row = 0; row < entries.length; row++) {
            int entry = entries[row];
            if (entry != Multiset.ABSENT && leafOfEntry[entry] == Forest.NONE) {
                leafOfEntry[entry] = forest.addLeaf(groups[row], entry);
            } else if (entry != Multiset.ABSENT) {
                forest.forget(leafOfEntry[entry]);
            }
        }
    }

    private int[] statesOf(int[] nodes) {
        int[] found = new int[nodes.length];
        Arrays.setAll(found, i -> nodes[i] == Forest.NONE ? EMPTY : plan(nodes[i]));
        accumulator.ensureGroups(states);
        if (additions.count > 0) {
            accumulator.add(additions.into, rows.arguments(additions.from, additions.count));
        }
        accumulator.merge(merges.into, accumulator, merges.from, merges.count);
        additions.count = 0;
        merges.count = 0;
        return found;
    }

    /** The state that the node has once the planned work is done. */
    private int plan(int node) {
        if (forest.value(node) == Forest.STALE) {
            int left = forest.left(node);
            int right = forest.right(node);
            forest.setValue(node, left == Forest.NONE ? planEntry(right) : planBoth(plan(left), plan(right)));
        }
        return forest.value(node);
    }

    /** A row that counts many times is doubled rather than added that often. */
    private int planEntry(int entry) {
        long count = rows.count(entry);
        if (count == 0) {
            return EMPTY;
        }
        int once = states++;
        additions.add(once, entry);
        int state = once;
        for (long bit = Long.highestOneBit(count) >> 1; bit > 0; bit >>= 1) {
            state = planBoth(state, state);
            if ((count & bit) != 0) {
                merges.add(state, once);
            }
        }
        return state;
    }

    private int planBoth(int first, int second) {
        if (first == EMPTY || second == EMPTY) {
            return first == EMPTY ? second : first;
        }
        merges.add(states, first);
        merges.add(states, second);
        return states++;
    }

    private static final class Moves {
        private int[] into = new int[0];
        private int[] from = new int[0];
        private int count;

        void add(int target, int source) {
            into = Growth.ensure(into, count + 1);
            from = Growth.ensure(from, count + 1);
            into[count] = target;
            from[count++] = source;
        }
    }
}
