package dev.mullion.function.aggregate;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Aggregator;
import dev.mullion.function.kernel.Ranges;
import java.io.Serializable;
import java.util.List;

/** A program's aggregate that takes the rows of a group, or of a window frame, all at once. */
public interface RangeFunction extends Serializable {
    /** A value for each of the ranges, of which there may be none. No range ends before its start. */
    Vector apply(Batch rows, Ranges ranges);

    default Aggregator aggregator(List<DataType> arguments) {
        return new Holistic(arguments, false, new Summary.OfProgram(this));
    }
}
