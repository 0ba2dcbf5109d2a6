package dev.mullion.engine.batch;

import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.join.JoinSpec;
import dev.mullion.engine.operator.KeyGroups;
import dev.mullion.engine.operator.OperatorFactory;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides which rows of a hash or range exchange each instance of the next step gets. It looks only at numbers of rows, so
 * one process and a cluster decide alike.
 */
public final class Shares {
    /** An instance gets buckets until it has this many rows. Fewer rows in all are not split, and so keep their order. */
    private static final int LEAST_ROWS = 1 << 15;

    /** An instance of a join is hot if it could fill this many. */
    private static final int LEAST_SLICES = 4;

    /** There are never more shares. */
    public static final int MOST = 2 * KeyGroups.COUNT;

    /**
     * The buckets from {@code from} up to {@code to}. Of the first input's rows in them, a slice of a hot share has only
     * those of the parts from {@code firstPart} up to {@code endPart}. It has all those of the other input.
     */
    public record Share(int from, int to, boolean isSlice, int firstPart, int endPart) {
        public boolean takes(int input, int part) {
            return input > 0 || (part >= firstPart && part < endPart);
        }
    }

    private Shares() {}

    public static boolean areWorthSplitting(long rows) {
        return rows >= LEAST_ROWS;
    }

    /** Whether any instance can join a left row, if it has the right rows of that key. */
    public static boolean spreadsHotKeys(OperatorFactory step) {
        return step instanceof JoinSpec join && !join.kind().padsRightRows();
    }

    /**
     * The shares in the order of their rows.
     *
     * @param rows for each input, those in each bucket
     * @param parts of the first input
     */
    public static List<Share> of(List<long[]> rows, int parts, boolean spreadsHotKeys, Settings settings) {
        long all = sum(rows, 0, KeyGroups.COUNT);
        int most = settings.shufflePartitions();
        long enough = Math.max(LEAST_ROWS, most < KeyGroups.COUNT ? Math.ceilDiv(all, most) : 0);
        List<Share> shares = new ArrayList<>();
        int from = 0;
        for (int to = 1; to <= KeyGroups.COUNT; to++) {
            long taken = sum(rows, from, to);
            if (taken >= enough || (to == KeyGroups.COUNT && taken > 0)) {
                long left = sum(rows.subList(0, 1), from, to);
                // Each slice gets a copy of the right rows, so it is worth no fewer left rows than that.
                long perSlice = Math.max(Math.max(enough, Math.ceilDiv(all, KeyGroups.COUNT)), taken - left);
                long slices = spreadsHotKeys && left / perSlice >= LEAST_SLICES ? Math.min(parts, left / perSlice) : 1;
                for (long slice = 0; slice < slices; slice++) {
                    shares.add(new Share(from, to, slices > 1, (int) (slice * parts / slices), (int)
                            ((slice + 1) * parts / slices)));
                }
                from = to;
            }
        }
        return shares;
    }

    private static long sum(List<long[]> rows, int from, int to) {
        long sum = 0;
        for (long[] input : rows) {
            for (int bucket = from; bucket < to; bucket++) {
                sum += input[bucket];
            }
        }
        return sum;
    }
}
