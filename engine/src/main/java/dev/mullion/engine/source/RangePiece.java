package dev.mullion.engine.source;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code count} longs from {@code first}, {@code step} apart. */
public record RangePiece(long first, long step, long count) implements Piece {
    private static final long ROWS_PER_PIECE = 1 << 19;
    private static final long MAX_PIECES = 1 << 12;

    public static List<Piece> cut(long first, long step, long count) {
        long rows = Math.max(ROWS_PER_PIECE, count / MAX_PIECES + 1);
        List<Piece> pieces = new ArrayList<>();
        for (long left = count; left > 0; left -= rows) {
            pieces.add(new RangePiece(first + (count - left) * step, step, Math.min(rows, left)));
        }
        return pieces;
    }

    /** Exactly so many pieces, of nearly equal size. */
    public static List<Piece> cut(long first, long step, long count, int parts) {
        List<Piece> pieces = new ArrayList<>();
        long from = 0;
        for (int part = 1; part <= parts; part++) {
            long to = count / parts * part + count % parts * part / parts;
            pieces.add(new RangePiece(first + from * step, step, to - from));
            from = to;
        }
        return pieces;
    }

    @Override
    public BatchReader open(int batchSize) {
        return new BatchReader() {
            private long done;

            @Override
            public @Nullable Batch next() {
                long[] values = new long[(int) Math.min(batchSize, count - done)];
                long start = first + done * step;
                for (int row = 0; row < values.length; row++) {
                    values[row] = start + row * step;
                }
                done += values.length;
                return values.length == 0
                        ? null
                        : new Batch(values.length, new LongVector(values.length, values, null));
            }
        };
    }
}
