package dev.mullion.function.window;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import dev.mullion.function.kernel.Ranges;
import dev.mullion.function.kernel.SortedRows;
import dev.mullion.function.kernel.WindowFunction;

/**
 * The value of one row of the frame, or null if the frame is too short.
 *
 * @param index how many rows of the frame come before it
 */
public record NthValue(DataType type, int index, boolean ignoreNulls) implements WindowFunction {
    @Override
    public String options() {
        return "index " + index + (ignoreNulls ? " IGNORE NULLS" : "");
    }

    @Override
    public Vector evaluate(SortedRows rows, Batch arguments) {
        Ranges frames = rows.frames();
        int[] starts = frames.starts();
        int[] ends = frames.ends();
        int[] sources = new int[rows.size()];
        if (ignoreNulls) {
            PresentRows present = new PresentRows(arguments.column(0));
            for (int row = 0; row < sources.length; row++) {
                int start = starts[row];
                sources[row] =
                        start < ends[row] ? present.find((long) present.before(start) + index, start, ends[row]) : -1;
            }
        } else {
            for (int row = 0; row < sources.length; row++) {
                sources[row] = index < ends[row] - starts[row] ? starts[row] + index : -1;
            }
        }
        return Vectors.takeOrNull(arguments.column(0), type, sources, sources.length);
    }
}
