package dev.mullion.engine.join;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Rows;
import dev.mullion.engine.operator.Output;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.planner.plan.Join;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Pairs one batch of left rows with the table, in steps of bounded size and in the order of the left rows. */
final class Probe {
    private final JoinSpec spec;
    private final JoinTable table;
    private final Batch left;
    private final Evaluator conditions;
    private final int[] bucketOfRow;
    private final boolean[] leftMatched;
    private final boolean[] rightMatched;

    /** The next left row, and how many of its candidates have been tried. */
    private int row;

    private int tried;

    /** The first left row whose fate is not yet in the output. */
    private int unsettled;

    private int[] leftRows = new int[0];
    private int[] rightRows = new int[0];
    private int count;

    Probe(JoinSpec spec, JoinTable table, Batch left, Evaluator conditions, boolean[] rightMatched) {
        this.spec = spec;
        this.table = table;
        this.left = left;
        this.conditions = conditions;
        this.rightMatched = rightMatched;
        bucketOfRow = table.find(left.select(spec.left().keys()));
        leftMatched = new boolean[left.size()];
    }

    boolean isDone() {
        return row == left.size();
    }

    /** The next batch of {@code output}, which is filled again until no left row remains. */
    @Nullable
    Batch poll(Output output, int limit) {
        Batch batch = output.poll();
        while (batch == null && !isDone()) {
            output.set(next(limit));
            batch = output.poll();
        }
        return batch;
    }

    /** The output for up to {@code limit} more candidate pairs, which may be no rows. */
    Batch next(int limit) {
        pair(limit);
        if (count > 0 && !spec.conditions().isEmpty()) {
            test();
        }
        if (spec.kind() != Join.Kind.INNER) {
            settle();
        }
        Batch kept = left.select(spec.left().kept());
        boolean eachRowOnce = count == left.size() && Arrays.equals(leftRows, 0, count, Rows.range(0, count), 0, count);
        return (eachRowOnce ? kept : kept.take(leftRows, count))
                .append(table.take(spec.right().kept(), rightRows, count).columns())
                .withSteps(left.steps().follow(leftRows, 0, count).before(count));
    }

    private void pair(int limit) {
        if (table.hasOneRowForEachKey()) {
            pairWithOnlyRows(Math.min(left.size(), row + limit));
            return;
        }
        int[] starts = table.buckets().starts();
        int[] candidates = table.buckets().rows();
        boolean firstSuffices = !spec.kind().hasRightColumns();
        int most = firstSuffices && spec.conditions().isEmpty() ? 1 : Integer.MAX_VALUE;
        leftRows = new int[limit];
        rightRows = new int[limit];
        count = 0;
        for (; row < left.size(); row++, tried = 0) {
            int bucket = bucketOfRow[row];
            if (bucket >= 0 && !(firstSuffices && leftMatched[row])) {
                for (int size = Math.min(most, starts[bucket + 1] - starts[bucket]); tried < size; tried++) {
                    if (count == limit) {
                        return;
                    }
                    leftRows[count] = row;
                    rightRows[count++] = candidates[starts[bucket] + tried];
                }
            }
        }
    }

    /** The usual case, a look-up by a table's key, needs no branch. */
    private void pairWithOnlyRows(int end) {
        int[] lefts = new int[end - row];
        int[] buckets = new int[end - row];
        int found = 0;
        for (int current = row; current < end; current++) {
            int bucket = bucketOfRow[current];
            lefts[found] = current;
            buckets[found] = bucket;
            found += ~bucket >>> 31;
        }
        leftRows = lefts;
        rightRows = Rows.pick(table.buckets().rows(), buckets, 0, found);
        count = found;
        row = end;
    }

    private void test() {
        Batch pairs = left.select(spec.left().tested())
                .take(leftRows, count)
                .append(table.take(spec.right().tested(), rightRows, count).columns());
        int[] passed = conditions.select(pairs);
        if (passed != null) {
            count = passed.length;
            leftRows = Rows.pick(leftRows, passed, 0, count);
            rightRows = Rows.pick(rightRows, passed, 0, count);
        }
    }

    /** Notes which rows have a partner, and puts the left rows that are now finished in their place among the pairs. */
    private void settle() {
        Join.Kind kind = spec.kind();
        for (int i = 0; i < count; i++) {
            leftMatched[leftRows[i]] = true;
            if (kind.padsRightRows()) {
                rightMatched[rightRows[i]] = true;
            }
        }
        if (kind == Join.Kind.RIGHT) {
            return;
        }
        int pairs = kind.hasRightColumns() ? count : 0;
        int[] lefts = new int[pairs + row - unsettled];
        int[] rights = new int[lefts.length];
        int pair = 0;
        count = 0;
        for (int current = unsettled; current <= row; current++) {
            for (; pair < pairs && leftRows[pair] == current; pair++) {
                lefts[count] = current;
                rights[count++] = rightRows[pair];
            }
            if (current < row && leftMatched[current] == (kind == Join.Kind.SEMI)) {
                lefts[count] = current;
                rights[count++] = table.size();
            }
        }
        unsettled = row;
        leftRows = lefts;
        rightRows = rights;
    }
}
