package dev.mullion.function.aggregate;

import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Aggregator;
import java.io.Serializable;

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
