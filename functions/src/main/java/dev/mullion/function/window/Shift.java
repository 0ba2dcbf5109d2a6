package dev.mullion.function.window;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import dev.mullion.function.kernel.SortedRows;
import dev.mullion.function.kernel.WindowFunction;
import java.util.List;

/**
 * {@code lag} and {@code lead}: the first argument of another row of the partition. Where there is no such row, it is
 * the current row's second argument, or null without one.
 *
 * @param offset how many rows later the other row is, or earlier if negative
 */
public record Shift(DataType type, long offset, boolean ignoreNulls) implements WindowFunction {
    @Override
    public String options() {
        return "offset " + offset + (ignoreNulls ? " IGNORE NULLS" : "");
    }

    @Override
    public Vector evaluate(SortedRows rows, Batch arguments) {
        int size = rows.size();
        Vector values = arguments.column(0);
        if (offset == 0) {
            return values;
        }
        int[] sources = ignoreNulls ? sourcesSkippingNulls(rows, new PresentRows(values)) : sources(rows);
        if (arguments.width() == 1) {
            return Vectors.takeOrNull(values, type, sources, size);
        }
        int[] lacking = new int[size];
        int count = 0;
        for (int row = 0; row < size; row++) {
            if (sources[row] < 0) {
                sources[row] = size + count;
                lacking[count++] = row;
            }
        }
        Vector defaults = arguments.column(1).take(lacking, count);
        return Vectors.concat(List.of(values, defaults)).take(sources, size);
    }

    private int[] sources(SortedRows rows) {
        int[] partitions = rows.partitionStarts();
        int[] sources = new int[rows.size()];
        for (int partition = 0; partitions[partition] < sources.length; partition++) {
            int start = partitions[partition];
            int end = partitions[partition + 1];
            for (int row = start; row < end; row++) {
                long source = row + offset;
                sources[row] = source >= start && source < end ? (int) source : -1;
            }
        }
        return sources;
    }

    private int[] sourcesSkippingNulls(SortedRows rows, PresentRows present) {
        int[] partitions = rows.partitionStarts();
        int[] sources = new int[rows.size()];
        for (int partition = 0; partitions[partition] < sources.length; partition++) {
            int start = partitions[partition];
            int end = partitions[partition + 1];
            for (int row = start; row < end; row++) {
                long number = offset < 0 ? present.before(row) + offset : present.before(row + 1) + offset - 1;
                sources[row] = present.find(number, start, end);
            }
        }
        return sources;
    }
}
