package dev.mullion.function.kernel;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Vector;

/** Gives null for the rows that fail {@code test}, without that being a failure. Both kernels take all arguments. */
public record NullUnless(Kernel test, Kernel kernel) implements Kernel {
    @Override
    public Vector apply(Batch arguments, Failures failures) {
        int size = arguments.size();
        boolean[] passed = ((BooleanVector) test.apply(arguments, failures).flatten()).values();
        boolean[] skipped = new boolean[size];
        for (int row = 0; row < size; row++) {
            skipped[row] = !passed[row];
        }
        return kernel.apply(skipping(arguments, skipped), failures);
    }

    /** The arguments, of which the first is null in the skipped rows. */
    static Batch skipping(Batch arguments, boolean[] skipped) {
        int size = arguments.size();
        Vector[] columns = arguments.columns().clone();
        FlatVector first = columns[0].flatten();
        columns[0] = first.withNulls(Nulls.union(first.nulls(), Nulls.ifAny(skipped, size), size));
        return new Batch(size, columns);
    }

    @Override
    public boolean addsNulls() {
        return true;
    }
}
