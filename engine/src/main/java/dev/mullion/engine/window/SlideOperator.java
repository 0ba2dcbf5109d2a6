package dev.mullion.engine.window;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.aggregate.Aggregates;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.sort.Ordering;
import dev.mullion.engine.spill.KeyedStep;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Ranges;
import dev.mullion.function.window.RangeAggregates;
import dev.mullion.planner.plan.TimeWindows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Combines the states of slices into aligned windows in batch mode, at a constant cost for each slice and window. It
 * takes rows of keys, a slice's start and states, and gives rows of keys, a window's end and results.
 */
public final class SlideOperator extends PartitionOperator {
    /** One slice may lie in very many windows, so they are listed this many at a time. */
    private static final int WINDOWS_PER_ROUND = 1 << 14;

    private final int keyCount;
    private final Aggregates aggregates;
    private final WindowEnds windowEnds;
    private final long windowsPerSlice;
    private @Nullable Walk walk;

    private SlideOperator(
            OperatorContext context, Partitioning partitioning, TimeWindows.Aligned windows, Aggregates aggregates) {
        super(context, partitioning);
        keyCount = partitioning.keys().length;
        this.aggregates = aggregates;
        windowEnds = new WindowEnds(windows);
        windowsPerSlice = windows.size() / windows.period() + 1;
    }

    public static OperatorFactory factory(List<DataType> keyTypes, TimeWindows.Aligned windows, Aggregates aggregates) {
        int keys = keyTypes.size();
        Partitioning partitioning = new Partitioning(keyTypes, Rows.range(0, keys), Ordering.ascending(keys));
        OperatorFactory inMemory = context -> new SlideOperator(context, partitioning, windows, aggregates);
        return new KeyedStep(
                inMemory,
                keyTypes,
                partitioning.keys(),
                context -> new SpillingSlideOperator(
                        context, inMemory, partitioning, new WindowEnds(windows), aggregates));
    }

    @Override
    void process(Partitions partitions) {
        walk = new Walk(partitions);
    }

    @Override
    public @Nullable Batch poll() {
        Batch batch = output.poll();
        if (batch == null && walk != null && walk.first < walk.partitions.size()) {
            output.set(walk.nextWindows());
            return output.poll();
        }
        return batch;
    }

    /** Goes through the windows that hold a slice, key by key and in the order of time. */
    private final class Walk {
        private final Partitions partitions;
        private final long[] slices;
        private final List<Accumulator> states;

        private int key;
        private long windowEnd;

        /** The slices of the current window are {@code [first, end)}. */
        private int first;

        private int end;

        Walk(Partitions partitions) {
            this.partitions = partitions;
            slices = partitions.sortedLongs(keyCount);
            states = aggregates.read(partitions.unsorted(Rows.range(keyCount + 1, aggregates.stateWidth())), 0);
            windowEnd = windowEnds.first(slices[0]);
            skipEmptyWindows();
        }

        Batch nextWindows() {
            int capacity = (int) Math.min(WINDOWS_PER_ROUND, partitions.size() * windowsPerSlice);
            int[] keys = new int[capacity];
            long[] times = new long[capacity];
            int[] firsts = new int[capacity];
            int[] ends = new int[capacity];
            int count = 0;
            for (; count < capacity && first < partitions.size(); count++) {
                int keyEnd = partitions.starts()[key + 1];
                while (end < keyEnd && slices[end] < windowEnd) {
                    end++;
                }
                keys[count] = key;
                times[count] = windowEnd;
                firsts[count] = first;
                ends[count] = end;
                windowEnd += windowEnds.period();
                skipEmptyWindows();
            }
            return partitions
                    .keys(keys, 0, count)
                    .append(new LongVector(count, times, null))
                    .append(aggregate(new Ranges(count, firsts, ends, windowEnds.isCumulating())));
        }

        private void skipEmptyWindows() {
            while (true) {
                int keyEnd = partitions.starts()[key + 1];
                long start = windowEnds.startOf(windowEnd);
                while (first < keyEnd && slices[first] < start) {
                    first++;
                }
                if (first == partitions.size() || (first < keyEnd && slices[first] < windowEnd)) {
                    return;
                }
                key += first == keyEnd ? 1 : 0;
                end = first;
                windowEnd = windowEnds.first(slices[first]);
            }
        }

        private Vector[] aggregate(Ranges windows) {
            Vector[] results = new Vector[states.size()];
            for (int i = 0; i < results.length; i++) {
                results[i] = RangeAggregates.ofGroups(
                        aggregates.aggregators().get(i), states.get(i), partitions.order(), windows);
            }
            return results;
        }
    }
}
