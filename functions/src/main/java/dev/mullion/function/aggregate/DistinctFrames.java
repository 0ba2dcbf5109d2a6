package dev.mullion.function.aggregate;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Aggregator;
import dev.mullion.function.kernel.Ranges;
import dev.mullion.function.window.RangeAggregates;

/** A DISTINCT aggregate over frames that only grow. A value that its partition has had already is dropped first. */
final class DistinctFrames {
    private DistinctFrames() {}

    static Vector of(Holistic aggregator, Batch arguments, Ranges frames) {
        GroupTable table = new GroupTable(aggregator.types());
        int[] values = table.add(arguments);
        int[] lastRows = Growth.ensure(new int[0], table.size(), -1);
        int[] kept = new int[arguments.size()];
        int[] starts = new int[frames.size()];
        int[] ends = new int[frames.size()];
        int count = 0;
        int row = 0;
        for (int frame = 0; frame < frames.size(); frame++) {
            int start = frames.starts()[frame];
            starts[frame] = frame > 0 && start == frames.starts()[frame - 1] ? starts[frame - 1] : count;
            for (row = Math.max(row, start); row < frames.ends()[frame]; row++) {
                kept[count] = row;
                count += lastRows[values[row]] < start ? 1 : 0;
                lastRows[values[row]] = row;
            }
            ends[frame] = count;
        }
        Batch firsts = arguments.take(kept, count);
        Ranges ranges = new Ranges(frames.size(), starts, ends, true);
        Aggregator plain = aggregator.summary() instanceof Summary.Delegate(Aggregator delegate)
                ? delegate
                : new Holistic(aggregator.types(), false, aggregator.summary());
        return plain.overFrames(firsts, ranges).orElseGet(() -> RangeAggregates.ofRows(plain, firsts, ranges));
    }
}
