package dev.mullion.session;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Rows;
import dev.mullion.engine.source.HeldPiece;
import dev.mullion.engine.source.Piece;
import java.util.ArrayList;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads some columns of stored batches, in batches of at most the size that a job asks for. */
public final class Slicer implements BatchReader {
    private static final int BATCHES_PER_PIECE = 128;

    private final BatchReader stored;
    private final int[] fields;
    private final int batchSize;
    private @Nullable Batch current = new Batch(0);
    private int position;

    public Slicer(BatchReader stored, List<Integer> fields, int batchSize) {
        this.stored = stored;
        this.fields = fields.stream().mapToInt(Integer::intValue).toArray();
        this.batchSize = batchSize;
    }

    /** Pieces of {@code count} batches that this process holds, which {@code batches} gives by their numbers. */
    public static List<Piece> pieces(int count, IntFunction<Batch> batches, List<Integer> fields) {
        List<Piece> pieces = new ArrayList<>();
        for (int from = 0; from < count; from += BATCHES_PER_PIECE) {
            int[] own = Rows.range(from, Math.min(BATCHES_PER_PIECE, count - from));
            pieces.add(new HeldPiece(batchSize -> {
                PrimitiveIterator.OfInt next = IntStream.of(own).iterator();
                return new Slicer(() -> next.hasNext() ? batches.apply(next.nextInt()) : null, fields, batchSize);
            }));
        }
        return pieces;
    }

    @Override
    public @Nullable Batch next() {
        while (current != null && position == current.size()) {
            current = stored.next();
            position = 0;
        }
        if (current == null) {
            return null;
        }
        int count = Math.min(batchSize, current.size() - position);
        position += count;
        return current.select(fields).slice(position - count, count);
    }
}
