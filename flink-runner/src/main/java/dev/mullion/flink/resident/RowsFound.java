package dev.mullion.flink.resident;

import java.util.Iterator;
import java.util.TreeMap;
import org.apache.flink.api.common.functions.AggregateFunction;

/** On the JobManager, the rows that each part below a LIMIT has given so far. It takes a part and its rows. */
@SuppressWarnings("NonApiType") // Flink needs to see that the map is serializable.
public record RowsFound(long limit) implements AggregateFunction<long[], TreeMap<Long, Long>, TreeMap<Long, Long>> {
    @Override
    public TreeMap<Long, Long> createAccumulator() {
        return new TreeMap<>();
    }

    /** The parts after the one that reaches the limit are forgotten. */
    @Override
    public TreeMap<Long, Long> add(long[] partAndRows, TreeMap<Long, Long> found) {
        if (partAndRows[1] > 0) {
            found.merge(partAndRows[0], partAndRows[1], Math::max);
        }
        long missing = limit;
        for (Iterator<Long> rows = found.values().iterator(); rows.hasNext(); ) {
            long own = rows.next();
            if (missing <= 0) {
                rows.remove();
            } else {
                missing -= own;
            }
        }
        return found;
    }

    @Override
    public TreeMap<Long, Long> getResult(TreeMap<Long, Long> found) {
        return new TreeMap<>(found);
    }

    @Override
    public TreeMap<Long, Long> merge(TreeMap<Long, Long> found, TreeMap<Long, Long> others) {
        others.forEach((part, rows) -> add(new long[] {part, rows}, found));
        return found;
    }
}
