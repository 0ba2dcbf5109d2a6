package dev.mullion.function.evaluate;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.vector.Batch;
import dev.mullion.function.kernel.BatchLimit;
import dev.mullion.function.kernel.Cancellation;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds how many rows can be computed at a time within the {@link BatchLimit}, which for most queries is all of them. */
final class Pieces {
    /** A refused piece was computed in vain, so a longer one is tried only now and then. */
    private static final int SUCCESSES_TO_GROW = 32;

    private long mostRows = Integer.MAX_VALUE;
    private int successes;

    /** The outcome for so many rows. */
    record Piece<T extends @Nullable Object>(int rows, T value) {}

    /** Does the work for one or more rows that start at {@code from}. */
    <T extends @Nullable Object> Piece<T> next(Batch batch, int from, Function<Batch, T> work) {
        while (true) {
            int rows = (int) Math.min(mostRows, batch.size() - from);
            if (rows < batch.size()) {
                Cancellation.check();
            }
            try {
                T value = work.apply(batch.slice(from, rows));
                if (++successes % SUCCESSES_TO_GROW == 0) {
                    mostRows = Math.min(2 * mostRows, Integer.MAX_VALUE);
                }
                return new Piece<>(rows, value);
            } catch (MullionException refusal) {
                if (rows == 1 || !BatchLimit.asksForFewerRows(refusal)) {
                    throw refusal;
                }
                mostRows = rows / 2;
                successes = 0;
            }
        }
    }
}
