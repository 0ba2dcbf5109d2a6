package dev.mullion.engine.aggregate;

import dev.mullion.columns.key.Identity;
import dev.mullion.columns.key.RowPool;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Values;
import java.util.Arrays;
import java.util.List;

/**
 * The results that were last sent on for each group. They are kept rather than computed again, since a withdrawal must
 * match them to the last bit of a floating sum.
 */
final class ShownResults {
    private static final int NONE = -1;
    private static final int SLACK = 1024;

    /**
     * Rows to withdraw and to add, in order.
     *
     * @param results a row for each of the first {@code results.size()} groups and signs
     */
    record Changes(int[] groups, Batch results, boolean[] adds) {}

    private RowPool pool = new RowPool();
    private int[] rowOfGroup = new int[0];

    ShownResults(List<DataType> types) {
        pool.add(Values.noRows(types));
    }

    void ensureGroups(int groups) {
        rowOfGroup = Growth.ensure(rowOfGroup, groups, NONE);
    }

    /** The results of groups that have some. */
    Batch of(int[] groups) {
        return pool.take(Rows.pick(rowOfGroup, groups, 0, groups.length), groups.length);
    }

    /** Gives results to groups, and says nothing. */
    void load(int[] groups, Batch results) {
        for (int i = 0; i < groups.length; i++) {
            rowOfGroup[groups[i]] = pool.size() + i;
        }
        pool.add(results);
    }

    /** Takes back the results of the groups that are {@code gone}, and replaces those of {@code groups} that differ. */
    Changes replace(int[] gone, int[] groups, Batch results) {
        dropReplacedRows();
        int[] before = Rows.pick(rowOfGroup, groups, 0, groups.length);
        boolean[] differing = differing(before, results);
        int most = gone.length + 2 * groups.length;
        int[] changed = new int[most];
        int[] rows = new int[most];
        boolean[] adds = new boolean[most];
        int count = 0;
        for (int group : gone) {
            if (rowOfGroup[group] != NONE) {
                changed[count] = group;
                rows[count++] = rowOfGroup[group];
                rowOfGroup[group] = NONE;
            }
        }
        int[] kept = new int[groups.length];
        int added = 0;
        for (int i = 0; i < groups.length; i++) {
            if (before[i] != NONE && differing[i]) {
                changed[count] = groups[i];
                rows[count++] = before[i];
            }
            if (before[i] == NONE || differing[i]) {
                rowOfGroup[groups[i]] = pool.size() + added;
                kept[added++] = i;
                changed[count] = groups[i];
                rows[count] = rowOfGroup[groups[i]];
                adds[count++] = true;
            }
        }
        if (added > 0) {
            pool.add(added == groups.length ? results : results.take(kept, added));
        }
        return new Changes(changed, pool.take(rows, count), adds);
    }

    /** What it says of a group without earlier results means nothing. */
    private boolean[] differing(int[] before, Batch results) {
        if (pool.size() == 0 || before.length == 0) {
            return new boolean[before.length];
        }
        int[] rows = new int[before.length];
        Arrays.setAll(rows, i -> Math.max(before[i], 0));
        return Identity.differing(pool.take(rows, rows.length), results);
    }

    private void dropReplacedRows() {
        if (pool.size() <= 2L * rowOfGroup.length + SLACK) {
            return;
        }
        int[] live = new int[rowOfGroup.length];
        int count = 0;
        for (int group = 0; group < rowOfGroup.length; group++) {
            if (rowOfGroup[group] != NONE) {
                live[count] = rowOfGroup[group];
                rowOfGroup[group] = count++;
            }
        }
        Batch kept = pool.take(live, count);
        pool = new RowPool();
        pool.add(kept);
    }
}
