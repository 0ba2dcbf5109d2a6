package dev.mullion.function.aggregate;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Ranges;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts the distinct rows of overlapping ranges of groups. Each row enters a table of counts once, and leaves it once. */
final class DistinctCounts {
    private final int[] offsets;
    private final int[] values;
    private final boolean @Nullable [] nulls;
    private final int[] occurrences;
    private long distinct;

    private DistinctCounts(List<DataType> types, ArrayVector lists) {
        StructVector elements = (StructVector) lists.elements();
        Batch rows = new Batch(elements.size(), elements.fields().toArray(new Vector[0]));
        GroupTable table = new GroupTable(types);
        offsets = lists.offsets();
        values = table.add(rows);
        nulls = Nulls.inAny(rows);
        occurrences = new int[table.size()];
    }

    static Vector of(Holistic aggregator, Accumulator source, int[] groups, Ranges ranges) {
        int base = ranges.starts()[0];
        int span = Math.max(0, ranges.ends()[ranges.size() - 1] - base);
        Batch state = Accumulating.copy(aggregator, source, Arrays.copyOfRange(groups, base, base + span))
                .write(span);
        DistinctCounts table = new DistinctCounts(
                aggregator.types(), (ArrayVector) state.column(0).flatten());
        long[] counts = new long[ranges.size()];
        int entered = 0;
        int left = 0;
        for (int range = 0; range < counts.length; range++) {
            for (; entered < ranges.ends()[range] - base; entered++) {
                table.change(entered, 1);
            }
            for (; left < Math.min(entered, ranges.starts()[range] - base); left++) {
                table.change(left, -1);
            }
            counts[range] = table.distinct;
        }
        return new LongVector(counts.length, counts, null);
    }

    private void change(int group, int sign) {
        for (int row = offsets[group]; row < offsets[group + 1]; row++) {
            if (nulls == null || !nulls[row]) {
                int before = occurrences[values[row]];
                occurrences[values[row]] = before + sign;
                distinct += before == 0 || before + sign == 0 ? sign : 0;
            }
        }
    }
}
