package dev.mullion.engine.aggregate;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Merges;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The accumulators of one step's aggregates, over the same groups. */
public record Accumulators(Aggregates aggregates, List<Accumulator> each) {
    /** Adds row {@code i} to group {@code groups[i]}, a number below {@code count}. */
    public void addRows(int[] groups, int count, Batch rows) {
        for (int i = 0; i < each.size(); i++) {
            each.get(i).ensureGroups(count);
            each.get(i).add(groups, rows.select(aggregates.arguments().get(i)));
        }
    }

    /** As {@link #addRows}, for states that begin at column {@code from}. */
    public void addStates(int[] groups, int count, Batch states, int from) {
        List<Accumulator> sources = aggregates.read(states, from);
        int[] rows = Rows.range(0, states.size());
        for (int i = 0; i < each.size(); i++) {
            each.get(i).ensureGroups(count);
            each.get(i).merge(groups, sources.get(i), rows, rows.length);
        }
    }

    /** Runs the merges and forgets them. They go into groups below {@code groups}. */
    public void merge(Merges merges, int groups, Accumulators source) {
        for (int i = 0; i < each.size() && !merges.isEmpty(); i++) {
            each.get(i).ensureGroups(groups);
            merges.run(each.get(i), source.each.get(i));
        }
        merges.clear();
    }

    public Batch states(int count) {
        List<Vector> columns = new ArrayList<>();
        for (Accumulator accumulator : each) {
            Collections.addAll(columns, accumulator.write(count).columns());
        }
        return new Batch(count, columns.toArray(new Vector[0]));
    }

    public Batch results(int count) {
        Vector[] columns = new Vector[each.size()];
        for (int i = 0; i < columns.length; i++) {
            each.get(i).ensureGroups(count);
            columns[i] = each.get(i).result(count);
        }
        return new Batch(count, columns);
    }
}
