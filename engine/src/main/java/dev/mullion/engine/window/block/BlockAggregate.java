package dev.mullion.engine.window.block;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Aggregator;
import dev.mullion.function.kernel.Ranges;
import dev.mullion.function.window.RangeAggregates;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates frames of any length with a few blocks in memory. Neighbouring frames differ only at their two ends, so the
 * rows that they all have count as one element, which is put together from the sums of whole blocks.
 */
final class BlockAggregate {
    private final Blocks blocks;
    private final Aggregator aggregator;
    private final IntFunction<Batch> arguments;
    private final boolean growing;

    /** A segment tree: group {@code count + b} is the sum of block b, and group i that of groups 2i and 2i + 1. */
    private @Nullable Accumulator tree;

    BlockAggregate(Blocks blocks, Aggregator aggregator, IntFunction<Batch> arguments, boolean growing) {
        this.blocks = blocks;
        this.aggregator = aggregator;
        this.arguments = arguments;
        this.growing = growing;
    }

    /** The aggregate of each of the frames, whose starts and ends never fall. */
    Vector of(int[] starts, int[] ends) {
        List<Vector> parts = new ArrayList<>();
        for (int from = 0, to = 0; from < starts.length; from = to) {
            while (to < starts.length
                    && starts[to] - starts[from] <= blocks.rowsPerBlock()
                    && ends[to] - ends[from] <= blocks.rowsPerBlock()) {
                to++;
            }
            parts.add(ofNeighbours(Arrays.copyOfRange(starts, from, to), Arrays.copyOfRange(ends, from, to)));
        }
        return Vectors.concat(parts);
    }

    private Vector ofNeighbours(int[] starts, int[] ends) {
        int commonStart = starts[starts.length - 1];
        int commonEnd = ends[0];
        Ranges ranges = new Ranges(starts.length, starts, ends, growing);
        if (commonEnd <= commonStart) {
            return RangeAggregates.of(
                    aggregator, (target, from, count) -> add(target, 0, 1, from, from + count), ranges);
        }
        Accumulator common = sum(commonStart, commonEnd);
        int skipped = commonEnd - commonStart - 1;
        Arrays.setAll(ends, i -> ends[i] - skipped);
        return RangeAggregates.of(
                aggregator,
                (target, from, count) -> { // Every frame, and so every load, includes the common element.
                    int before = commonStart - from;
                    add(target, 0, 1, from, commonStart);
                    merge(target, before, common, 0);
                    add(target, before + 1, 1, commonEnd, from + count + skipped);
                },
                ranges);
    }

    /** The sum of the rows, in group 0. */
    private Accumulator sum(int from, int to) {
        Accumulator sum = aggregator.create();
        sum.ensureGroups(1);
        int firstWhole = Math.ceilDiv(from, blocks.rowsPerBlock());
        int endOfWhole = to == blocks.rows() ? blocks.count() : to / blocks.rowsPerBlock();
        if (firstWhole >= endOfWhole) {
            add(sum, 0, 0, from, to);
            return sum;
        }
        add(sum, 0, 0, from, blocks.firstRow(firstWhole));
        List<Integer> fromLeft = new ArrayList<>();
        List<Integer> fromRight = new ArrayList<>();
        for (int low = firstWhole + blocks.count(), high = endOfWhole + blocks.count(); low < high; ) {
            if (low % 2 == 1) {
                fromLeft.add(low++);
            }
            if (high % 2 == 1) {
                fromRight.add(--high);
            }
            low /= 2;
            high /= 2;
        }
        fromLeft.addAll(fromRight.reversed());
        fromLeft.forEach(node -> merge(sum, 0, tree(), node));
        add(sum, 0, 0, blocks.firstRow(endOfWhole), to);
        return sum;
    }

    private Accumulator tree() {
        if (tree == null) {
            Accumulator sums = aggregator.create();
            sums.ensureGroups(2 * blocks.count());
            for (int block = 0; block < blocks.count(); block++) {
                add(sums, blocks.count() + block, 0, blocks.firstRow(block), blocks.firstRow(block + 1));
            }
            for (int node = blocks.count() - 1; node > 0; node--) {
                merge(sums, node, sums, 2 * node);
                merge(sums, node, sums, 2 * node + 1);
            }
            tree = sums;
        }
        return tree;
    }

    /** Adds the rows from {@code from} up to {@code to}: the first to {@code group}, and each {@code step} groups on. */
    private void add(Accumulator target, int group, int step, int from, int to) {
        for (int row = from; row < to; ) {
            int block = row / blocks.rowsPerBlock();
            int[] groups = new int[Math.min(to, blocks.firstRow(block + 1)) - row];
            int first = group + step * (row - from);
            Arrays.setAll(groups, i -> first + step * i);
            target.add(groups, arguments.apply(block).slice(row - blocks.firstRow(block), groups.length));
            row += groups.length;
        }
    }

    private static void merge(Accumulator target, int into, Accumulator source, int from) {
        target.merge(new int[] {into}, source, new int[] {from}, 1);
    }
}
