package dev.mullion.function.aggregate;

import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Aggregator;
import dev.mullion.function.kernel.Ranges;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;

/** Computes a {@link Holistic} aggregate from the rows of its groups. */
interface Summary extends Serializable {
    /** A row for each of the lists. */
    Vector of(RowLists lists);

    /** Whether rows with a null argument are left out of the lists. */
    default boolean skipsNulls() {
        return true;
    }

    default boolean isOrderSensitive() {
        return false;
    }

    /** As {@link Aggregator#overFrames}. */
    default Optional<Vector> overFrames(Batch arguments, Ranges frames) {
        return Optional.empty();
    }

    /** The values as an array. */
    record Collect() implements Summary {
        @Override
        public Vector of(RowLists lists) {
            return new ArrayVector(lists.groups(), lists.rows().column(0), lists.offsets(), null);
        }

        @Override
        public boolean isOrderSensitive() {
            return true;
        }
    }

    /** What a program's function makes of each list. */
    record OfProgram(RangeFunction function) implements Summary {
        @Override
        public Vector of(RowLists lists) {
            int[] offsets = lists.offsets();
            int[] ends = Arrays.copyOfRange(offsets, 1, offsets.length);
            return function.apply(lists.rows(), new Ranges(lists.groups(), offsets, ends, true));
        }

        @Override
        public Optional<Vector> overFrames(Batch arguments, Ranges frames) {
            // Neighbours often share a frame, as all the rows of an unordered partition do.
            int[] starts = new int[frames.size()];
            int[] ends = new int[frames.size()];
            int[] frameOfRow = new int[frames.size()];
            int count = 0;
            for (int row = 0; row < frames.size(); row++) {
                starts[count] = Math.min(frames.starts()[row], arguments.size());
                ends[count] = Math.max(starts[count], frames.ends()[row]);
                boolean repeats = count > 0 && starts[count] == starts[count - 1] && ends[count] == ends[count - 1];
                count += repeats ? 0 : 1;
                frameOfRow[row] = count - 1;
            }
            return Optional.of(function.apply(arguments, new Ranges(count, starts, ends, frames.growing()))
                    .take(frameOfRow, frames.size()));
        }

        @Override
        public boolean skipsNulls() {
            return false;
        }

        @Override
        public boolean isOrderSensitive() {
            return true;
        }
    }

    /** What another aggregate makes of the rows. */
    record Delegate(Aggregator aggregator) implements Summary {
        @Override
        public Vector of(RowLists lists) {
            Accumulator accumulator = aggregator.create();
            accumulator.ensureGroups(lists.groups());
            if (lists.rows().size() > 0) {
                accumulator.add(lists.indexOfRows(), lists.rows());
            }
            return accumulator.result(lists.groups());
        }

        @Override
        public boolean skipsNulls() {
            return false;
        }

        @Override
        public boolean isOrderSensitive() {
            return aggregator.isOrderSensitive();
        }
    }
}
