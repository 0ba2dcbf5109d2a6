package dev.mullion.engine.batch;

import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.join.JoinSpec;
import dev.mullion.engine.operator.KeyGroups;
import dev.mullion.engine.operator.OperatorFactory;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

    private Shares() {}

    public static boolean areWorthSplitting(long rows) {
        return rows >= LEAST_ROWS;
    }

    /** The step, if it is a join whose hot keys can be spread. With more conditions, no one row speaks for its key. */
    public static @Nullable JoinSpec spreadable(OperatorFactory step) {
        return step instanceof JoinSpec join
                        && (!join.kind().padsRightRows() || join.conditions().isEmpty())
                ? join
                : null;
    }

    /**
     * The shares in the order of their rows.
     *
     * @param rows for each input, those in each bucket
     * @param parts of the first input
     * @param join the step, if it is {@link #spreadable}
     */
    public static List<Share> of(List<long[]> rows, int parts, @Nullable JoinSpec join, Settings settings) {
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
                long slices = Math.min(parts, left / perSlice);
                if (join != null && left / perSlice >= LEAST_SLICES && slices > 1) {
                    shares.addAll(slicesOf(from, to, (int) slices, parts, join));
                } else {
                    shares.add(new Share(from, to, Share.Kind.WHOLE, 0, parts));
                }
                from = to;
            }
        }
        return shares;
    }

    private static List<Share> slicesOf(int from, int to, int slices, long parts, JoinSpec join) {
        boolean pads = join.kind().padsRightRows();
        List<Share> shares = new ArrayList<>();
        for (int slice = 0; slice < slices; slice++) {
            int first = (int) (slice * parts / slices);
            int end = (int) ((slice + 1) * parts / slices);
            shares.add(new Share(from, to, pads ? Share.Kind.REPEATS : Share.Kind.SLICE, first, end));
        }
        if (pads) {
            shares.add(new Share(from, to, Share.Kind.FIRSTS, 0, (int) parts));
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
