package dev.mullion.function.kernel;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.vector.BytesBuilder;
import java.util.function.LongConsumer;

/**
 * Keeps what functions make from exhausting the heap. Rows that take too much together are refused as a batch, which
 * makes the evaluator try fewer at a time. Only a row that takes too much by itself is an error.
 */
public final class BatchLimit {
    private static final long HEAP = Runtime.getRuntime().maxMemory();

    public static final long ROW_BYTES = Math.min(1L << 30, HEAP / 8);

    private static final long BATCH_BYTES = Math.min(64L << 20, HEAP / 32);

    /** A batch that is large only because it has many rows, such as a partition of OVER, is left whole. */
    private static final long NARROW_ROW_BYTES = 1024;

    private static final Condition TOO_MANY_ROWS = Condition.LIMIT_EXCEEDED.sub("BATCH");

    private BatchLimit() {}

    /** Refuses to make so many bytes for so many rows, if they are too many. */
    public static void check(long bytes, int rows) {
        if (rows == 1 && bytes > ROW_BYTES) {
            throw Condition.LIMIT_EXCEEDED
                    .error("A function would need %,d bytes or more for one row.", bytes)
                    .hint(advice());
        }
        if (rows > 1 && bytes > BATCH_BYTES) {
            checkNarrow(bytes, rows);
        }
    }

    /** As {@link #check}, for results that were computed in pieces and are needed in one. */
    public static void checkJoined(long bytes, int rows) {
        if (bytes > HEAP / 3) {
            checkNarrow(bytes, rows);
        }
    }

    private static void checkNarrow(long bytes, int rows) {
        if (bytes > rows * NARROW_ROW_BYTES) {
            throw TOO_MANY_ROWS
                    .error("A function would need %,d bytes or more for %,d values at once.", bytes, rows)
                    .hint("Make the values shorter, or raise -Xmx.");
        }
    }

    /** The {@link #check} for so many rows. */
    public static LongConsumer forRows(int rows) {
        return bytes -> check(bytes, rows);
    }

    /** A builder of the text of so many rows, which checks the limit before it grows. */
    public static BytesBuilder text(int rows) {
        return new BytesBuilder(rows).checkedBy(forRows(rows));
    }

    public static boolean asksForFewerRows(MullionException refusal) {
        return refusal.condition().equals(TOO_MANY_ROWS);
    }

    public static String advice() {
        return "One row may take " + (ROW_BYTES >> 20) + " MB, which is an eighth of the heap (-Xmx) and at most 1 GB.";
    }
}
