package dev.mullion.function.kernel;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.Vector;
import java.util.Arrays;

/**
 * Spares a kernel an exception for each bad value, where those only become null and a sample shows many. Exceptions
 * take microseconds, and a test takes nanoseconds.
 *
 * @param test takes the same arguments, and is false only for rows that {@code kernel} refuses. It may miss some.
 */
public record Screened(Kernel test, Kernel kernel) implements Kernel {
    private static final int SAMPLE_ROWS = 64;

    @Override
    public Vector apply(Batch arguments, Failures failures) {
        int size = arguments.size();
        if (failures.onFailure() == OnFailure.RAISE
                || size <= SAMPLE_ROWS
                || refused(arguments.slice(0, SAMPLE_ROWS), failures).length == 0) {
            return kernel.apply(arguments, failures);
        }
        int[] refused = refused(arguments, failures);
        boolean[] skipped = new boolean[size];
        // The first stays, so that the kernel says why it is refused.
        for (int i = 1; i < refused.length; i++) {
            skipped[refused[i]] = true;
        }
        if (failures.onFailure() == OnFailure.COUNTED_NULL) {
            failures.unparsed().addUnexplained(refused.length - 1);
        }
        return kernel.apply(NullUnless.skipping(arguments, skipped), failures);
    }

    @Override
    public boolean addsNulls() {
        return kernel.addsNulls();
    }

    @Override
    public boolean passesNulls() {
        return kernel.passesNulls();
    }

    private int[] refused(Batch arguments, Failures failures) {
        BooleanVector passed = (BooleanVector) test.apply(arguments, failures).flatten();
        int[] rows = new int[passed.size()];
        int count = 0;
        for (int row = 0; row < rows.length; row++) {
            rows[count] = row;
            count += passed.values()[row] || passed.isNull(row) ? 0 : 1;
        }
        return Arrays.copyOf(rows, count);
    }
}
