package dev.mullion.function.general.nested;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.function.kernel.Failures;

/** Counts the elements that a function is about to make up for one batch, and refuses too many. */
final class SizeLimit {
    private static final Condition EXCEEDED = new Condition("COLLECTION_SIZE_LIMIT_EXCEEDED", "54000").sub("FUNCTION");
    private static final int PER_ARRAY = 100_000_000;
    private static final int PER_BATCH = 1_000_000_000;

    private final String function;
    private int total;

    SizeLimit(Failures failures) {
        function = failures.function();
    }

    /** Counts one array, whose length is read as unsigned, and gives the number of elements so far. */
    @CanIgnoreReturnValue
    int add(long length) {
        if (Long.compareUnsigned(length, PER_ARRAY) > 0) {
            throw EXCEEDED.error("%s would make an array of more than %,d elements.", function, PER_ARRAY);
        }
        total += (int) length;
        if (total > PER_BATCH) {
            throw EXCEEDED.error("%s would make more than %,d elements for one batch of rows.", function, PER_BATCH)
                    .hint("Set " + Settings.BATCH_SIZE + " to fewer rows.");
        }
        return total;
    }
}
