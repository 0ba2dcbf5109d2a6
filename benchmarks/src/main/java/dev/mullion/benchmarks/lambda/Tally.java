package dev.mullion.benchmarks.lambda;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Counts and hashes a job's results. It is static because engines copy the functions that feed it. */
public final class Tally {
    private static final LongAdder RESULTS = new LongAdder();
    private static final LongAdder DIGESTS = new LongAdder();

    private Tally() {}

    public static void add(long digest) {
        RESULTS.increment();
        DIGESTS.add(digest);
    }

    /** One row with the two sums, which then start afresh. */
    public static List<List<@Nullable Object>> take() {
        return List.of(Arrays.<@Nullable Object>asList(RESULTS.sumThenReset(), DIGESTS.sumThenReset()));
    }
}
