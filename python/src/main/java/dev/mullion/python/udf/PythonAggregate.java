package dev.mullion.python.udf;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.aggregate.RangeFunction;
import dev.mullion.function.kernel.Ranges;
import dev.mullion.python.worker.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** An aggregate. Each call takes many groups or frames, and only the rows that these cover. */
record PythonAggregate(Task task) implements RangeFunction {
    private static final int RANGES_PER_CALL = 1 << 14;

    @Override
    public Vector apply(Batch rows, Ranges ranges) {
        List<Batch> results = new ArrayList<>(List.of(task.noResults()));
        for (int first = 0; first < ranges.size(); first += RANGES_PER_CALL) {
            int end = Math.min(first + RANGES_PER_CALL, ranges.size());
            int from = ranges.starts()[first];
            int[] starts = Arrays.stream(ranges.starts(), first, end)
                    .map(row -> row - from)
                    .toArray();
            int[] ends = Arrays.stream(ranges.ends(), first, end)
                    .map(row -> row - from)
                    .toArray();
            Batch covered = rows.slice(from, ends[ends.length - 1]);
            results.add(task.call(covered, new Ranges(end - first, starts, ends, ranges.growing()), 0));
        }
        return Batch.concat(results).column(0);
    }
}
