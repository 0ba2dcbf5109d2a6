package dev.mullion.engine.window;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.sort.Ordering;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Frame;
import dev.mullion.function.kernel.Ranges;
import dev.mullion.function.kernel.SortedRows;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the peers and frames of sorted rows, each when it is first needed. */
final class Frames {
    private final Partitions partitions;
    private final Ordering ordering;
    private final Function<Expression, Vector> evaluate;
    private final Map<Frame, Ranges> found = new HashMap<>();
    private int @Nullable [] peerStarts;

    Frames(Partitions partitions, Ordering ordering, Function<Expression, Vector> evaluate) {
        this.partitions = partitions;
        this.ordering = ordering;
        this.evaluate = evaluate;
    }

    /** The rows, as a function with that frame sees them. */
    SortedRows rows(Frame frame) {
        return new SortedRows() {
            @Override
            public int size() {
                return partitions.size();
            }

            @Override
            public int[] partitionStarts() {
                return partitions.starts();
            }

            @Override
            public int[] peerStarts() {
                return peers();
            }

            @Override
            public Ranges frames() {
                return found.computeIfAbsent(frame, Frames.this::find);
            }
        };
    }

    private Ranges find(Frame frame) {
        return new Ranges(
                partitions.size(),
                bounds(frame.start(), false),
                bounds(frame.end(), true),
                frame.start() == Frame.Edge.UNBOUNDED);
    }

    /** For each row, the first row of its frame, or the one after its last. */
    private int[] bounds(Frame.Bound bound, boolean isEnd) {
        return switch (bound) {
            case Frame.Edge edge -> edges(edge == Frame.Edge.PEERS ? peers() : partitions.starts(), isEnd);
            case Frame.Offset offset ->
                offsets(Math.clamp(offset.rows(), -Integer.MAX_VALUE, Integer.MAX_VALUE) + (isEnd ? 1L : 0L));
            case Frame.Value value ->
                RangeBounds.find(
                        partitions.sorted(ordering.keys()).column(0).flatten(),
                        evaluate.apply(value.limit()).flatten(),
                        ordering.orders().getFirst(),
                        partitions.starts(),
                        isEnd);
        };
    }

    private int[] edges(int[] runStarts, boolean isEnd) {
        int[] bounds = new int[partitions.size()];
        for (int run = 0; run + 1 < runStarts.length; run++) {
            int edge = runStarts[isEnd ? run + 1 : run];
            for (int row = runStarts[run]; row < runStarts[run + 1]; row++) {
                bounds[row] = edge;
            }
        }
        return bounds;
    }

    private int[] offsets(long distance) {
        int[] starts = partitions.starts();
        int[] bounds = new int[partitions.size()];
        for (int partition = 0; partition + 1 < starts.length; partition++) {
            int from = starts[partition];
            int to = starts[partition + 1];
            for (int row = from; row < to; row++) {
                bounds[row] = (int) Math.max(from, Math.min(to, row + distance));
            }
        }
        return bounds;
    }

    private int[] peers() {
        if (peerStarts == null) {
            int size = partitions.size();
            boolean[] opens = new boolean[size + 1];
            for (int start : partitions.starts()) {
                opens[start] = true;
            }
            for (Vector key : partitions.sorted(ordering.keys()).columns()) {
                markChanges(key.flatten(), opens);
            }
            int[] starts = new int[size + 1];
            int count = Rows.whereTrue(new BooleanVector(size + 1, opens, null), starts);
            peerStarts = count == starts.length ? starts : Arrays.copyOf(starts, count);
        }
        return peerStarts;
    }

    /** Marks the rows that differ from the row before. */
    private static void markChanges(FlatVector key, boolean[] changed) {
        if (Sortable.fitsWord(key.layout())) {
            long[] words = Sortable.words(key);
            for (int row = 1; row < key.size(); row++) {
                changed[row] |= words[row] != words[row - 1];
            }
        } else {
            BytesVector bytes = Sortable.bytes(key);
            for (int row = 1; row < key.size(); row++) {
                changed[row] |= !key.isNull(row) && !bytes.get(row).equals(bytes.get(row - 1));
            }
        }
        boolean[] nulls = key.nulls();
        for (int row = 1; nulls != null && row < key.size(); row++) {
            changed[row] |= nulls[row] != nulls[row - 1];
        }
    }
}
