package dev.mullion.engine.aggregate;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.key.RowPool;
import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.operator.StateForm;
import dev.mullion.engine.state.Expiry;
import dev.mullion.function.aggregate.RunningAggregate;
import dev.mullion.function.expression.AggregateCall;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The groups of an updating GROUP BY. A group that has lost its rows or has expired is dead for good, and its key gets a
 * new group if it comes again.
 */
final class UpdatingGroups {
    private static final int NONE = -1;
    private static final int SLACK = 256;

    private final UpdatingGrouping spec;
    private final GroupTable table;
    private final RowPool keys = new RowPool();
    private final List<RunningAggregate> aggregates = new ArrayList<>();
    private final ShownResults shown;
    private final Expiry expiry = new Expiry();
    private int[] groupOfKey = new int[0];
    private long[] rowCounts = new long[0];
    private boolean[] alive = new boolean[0];
    private boolean[] touched = new boolean[0];
    private int live;
    private long footprintAtStart;
    private boolean anyExpired;

    UpdatingGroups(UpdatingGrouping spec) {
        this.spec = spec;
        table = new GroupTable(spec.grouping().keyTypes());
        spec.calls().forEach(call -> aggregates.add(RunningAggregate.of(call, spec.inputUpdates())));
        shown = new ShownResults(spec.calls().stream().map(AggregateCall::type).toList());
    }

    boolean isEmpty() {
        return live == 0;
    }

    /** Adds and withdraws rows, and gives the changes to the result: keys, results and a sign. */
    Batch change(Batch rows, boolean[] adds, long deadline) {
        int[] groups = groupsOf(rows.select(spec.grouping().keys()));
        int[] counted = new int[groups.length];
        int[] distinct = new int[groups.length];
        int size = 0;
        int count = 0;
        for (int row = 0; row < groups.length; row++) {
            int group = groups[row];
            if (adds[row] || rowCounts[group] > 0) { // Otherwise the row has expired with its group.
                rowCounts[group] += adds[row] ? 1 : -1;
                counted[size++] = row;
            }
            distinct[count] = group;
            count += touched[group] ? 0 : 1;
            touched[group] = true;
        }
        if (size == groups.length) {
            aggregate(groups, rows, adds);
        } else if (size > 0) {
            aggregate(Rows.pick(groups, counted, 0, size), rows.take(counted, size), Rows.pick(adds, counted, 0, size));
        }
        int[] gone = new int[count];
        int staying = 0;
        int going = 0;
        for (int i = 0; i < count; i++) {
            int group = distinct[i];
            touched[group] = false;
            if (rowCounts[group] > 0) {
                expiry.set(group, deadline);
                distinct[staying++] = group;
            } else {
                end(group);
                gone[going++] = group;
            }
        }
        return show(Arrays.copyOf(gone, going), Arrays.copyOf(distinct, staying));
    }

    /** Begins the one group of an aggregate without keys, with no rows, and gives the change. */
    Batch showEmptyGroup() {
        return show(new int[0], groupsOf(new Batch(1)));
    }

    /** Forgets the groups whose deadline has come. Their results stay where they were sent. */
    void expire(long now) {
        for (int group : expiry.takeDue(now)) {
            if (alive[group]) {
                end(group);
                anyExpired = true;
            }
        }
    }

    /** These groups, or a copy of the live ones if that frees enough to be worth its cost. */
    UpdatingGroups compacted() {
        long footprint = footprint();
        boolean mayHaveDead = anyExpired || spec.inputUpdates();
        boolean mostlyDead = live == 0 || 2L * (keys.size() - live) > footprint;
        if (!mayHaveDead || footprint <= SLACK + (mostlyDead ? 0 : 2 * footprintAtStart)) {
            return this;
        }
        UpdatingGroups copy = new UpdatingGroups(spec);
        if (live > 0) {
            copy.read(write());
        }
        copy.footprintAtStart = copy.footprint();
        return copy;
    }

    /** A row for each live group, of which there is one at least: keys, rows, deadline, shown results and states. */
    Batch write() {
        int[] groups =
                IntStream.range(0, keys.size()).filter(group -> alive[group]).toArray();
        Batch state = keys.take(groups, live)
                .append(new LongVector(live, Rows.pick(rowCounts, groups, 0, live), null), expiry.write(groups))
                .append(shown.of(groups).columns());
        for (RunningAggregate aggregate : aggregates) {
            state = state.append(aggregate.write(groups).columns());
        }
        return state;
    }

    /** The columns that {@link #write} gives. */
    StateForm form() {
        UpdatingGroups sample = new UpdatingGroups(spec);
        sample.aggregates.forEach(aggregate -> aggregate.ensureGroups(1));
        StateForm form = new StateForm(spec.grouping().keyTypes())
                .andOwn(ScalarType.BIGINT, ScalarType.BIGINT)
                .andLike(sample.shown.of(new int[0]));
        sample.aggregates.forEach(aggregate -> form.andLike(aggregate.write(new int[1])));
        return form;
    }

    int deadlineColumn() {
        return spec.grouping().keys().length + 1;
    }

    void read(Batch state) {
        int column = spec.grouping().keys().length;
        int[] groups = groupsOf(state.selectRange(0, column));
        long[] counts = Sortable.words(state.column(column++).flatten());
        for (int row = 0; row < groups.length; row++) {
            rowCounts[groups[row]] = counts[row];
        }
        expiry.load(groups, state.column(column++));
        shown.load(groups, state.selectRange(column, column + aggregates.size()));
        column += aggregates.size();
        for (RunningAggregate aggregate : aggregates) {
            aggregate.read(groups, state.selectRange(column, column + aggregate.stateWidth()));
            column += aggregate.stateWidth();
        }
    }

    /** The live group of each key, which begins here if there is none. */
    private int[] groupsOf(Batch keyRows) {
        int[] groups = table.add(keyRows);
        groupOfKey = Growth.ensure(groupOfKey, table.size(), NONE);
        alive = Growth.ensure(alive, keys.size() + groups.length, false);
        int[] beginning = new int[groups.length];
        int begun = 0;
        for (int row = 0; row < groups.length; row++) {
            int key = groups[row];
            if (groupOfKey[key] == NONE || !alive[groupOfKey[key]]) {
                groupOfKey[key] = keys.size() + begun;
                alive[groupOfKey[key]] = true;
                beginning[begun++] = row;
            }
            groups[row] = groupOfKey[key];
        }
        if (begun > 0) {
            keys.add(withPlainZeros(keyRows.take(beginning, begun)));
            live += begun;
            rowCounts = Growth.ensure(rowCounts, keys.size());
            touched = Growth.ensure(touched, keys.size(), false);
            shown.ensureGroups(keys.size());
            aggregates.forEach(aggregate -> aggregate.ensureGroups(keys.size()));
        }
        return groups;
    }

    /** The key of both zeros of a double is 0.0, whichever comes first. */
    private static Batch withPlainZeros(Batch keyRows) {
        Vector[] columns = keyRows.columns().clone();
        for (int i = 0; i < columns.length; i++) {
            if (columns[i].flatten() instanceof DoubleVector doubles) {
                double[] values = new double[doubles.size()];
                Arrays.setAll(values, row -> doubles.values()[row] + 0.0);
                columns[i] = new DoubleVector(values.length, values, doubles.nulls());
            }
        }
        return new Batch(keyRows.size(), columns);
    }

    private void aggregate(int[] groups, Batch rows, boolean[] adds) {
        List<int[]> arguments = spec.grouping().aggregates().arguments();
        for (int i = 0; i < aggregates.size(); i++) {
            aggregates.get(i).change(groups, rows.select(arguments.get(i)), adds);
        }
    }

    private Batch show(int[] gone, int[] groups) {
        Vector[] results = new Vector[groups.length == 0 ? 0 : aggregates.size()];
        Arrays.setAll(results, i -> aggregates.get(i).results(groups));
        ShownResults.Changes changes = shown.replace(gone, groups, new Batch(groups.length, results));
        int size = changes.results().size();
        return keys.take(changes.groups(), size)
                .append(changes.results().columns())
                .append(new BooleanVector(size, changes.adds(), null));
    }

    private void end(int group) {
        alive[group] = false;
        live--;
    }

    private long footprint() {
        long footprint = keys.size();
        for (RunningAggregate aggregate : aggregates) {
            footprint += aggregate.footprint();
        }
        return footprint;
    }
}
