package dev.mullion.function.general.nested;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.memory.BatchSizes;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.function.kernel.BatchLimit;
import dev.mullion.function.kernel.Failures;

/** Counts the elements that a function is about to make up for one batch, and refuses too many. */
final class SizeLimit {
    private static final Condition EXCEEDED = new Condition("COLLECTION_SIZE_LIMIT_EXCEEDED", "54000").sub("FUNCTION");
    private static final int PER_ARRAY = 100_000_000;

    /** For a shorter array, the size of its elements is guessed from the batch. */
    private static final int LONG_ARRAY = 1024;

    private final String function;
    private final int rows;
    private int total;
    private long bytes;

    SizeLimit(Batch arguments, Failures failures) {
        function = failures.function();
        rows = arguments.size();
    }

    /** Counts one array, whose length is read as unsigned, and gives the number of elements so far. */
    @CanIgnoreReturnValue
    int add(long length, long elementBytes) {
        if (Long.compareUnsigned(length, PER_ARRAY) > 0) {
            throw EXCEEDED.error("%s would make an array of more than %,d elements.", function, PER_ARRAY);
        }
        long own = length * Math.max(elementBytes, Integer.BYTES);
        if (own > BatchLimit.ROW_BYTES && rows == 1) {
            throw EXCEEDED.error("%s would make an array of %,d elements and %,d bytes.", function, length, own)
                    .hint(BatchLimit.advice());
        }
        bytes += own;
        BatchLimit.check(bytes, rows);
        total = Math.addExact(total, (int) length);
        return total;
    }

    /** As {@link #add}, for an array of copies of one row of {@code values}, whose rows have {@code usualBytes}. */
    int addCopies(int length, FlatVector values, int row, long usualBytes) {
        return add(length, length < LONG_ARRAY ? usualBytes : BatchSizes.flat(values.slice(row, 1)));
    }

    static long averageBytes(FlatVector values) {
        return BatchSizes.flat(values) / Math.max(values.size(), 1);
    }

    /** A NULL that fills a gap is stored as a copy of the first element, beside its position and its flag. */
    static long gapBytes(FlatVector elements) {
        return 2L * Integer.BYTES + (elements.size() == 0 ? 0 : BatchSizes.flat(elements.slice(0, 1)));
    }
}
