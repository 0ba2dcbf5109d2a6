package dev.mullion.engine.source;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BatchBytes;
import java.io.Serial;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/** Rows that lie in this process. When the piece is sent to another, they go along. */
public record HeldPiece(Piece rows) implements Piece {
    private static final int SHIPPED_BATCH_SIZE = 1 << 16;

    @Override
    public BatchReader open(int batchSize) {
        return rows.open(batchSize);
    }

    @Serial
    private Object writeReplace() {
        List<byte[]> batches = new ArrayList<>();
        try (BatchReader reader = open(SHIPPED_BATCH_SIZE)) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                batches.add(BatchBytes.writeEncoded(batch));
            }
        }
        return new Shipped(batches);
    }

    private record Shipped(List<byte[]> batches) implements Piece {
        @Override
        public BatchReader open(int batchSize) {
            Iterator<Batch> slices = batches.stream()
                    .map(BatchBytes::read)
                    .flatMap(batch -> IntStream.iterate(0, from -> from < batch.size(), from -> from + batchSize)
                            .mapToObj(from -> batch.slice(from, Math.min(batchSize, batch.size() - from))))
                    .iterator();
            return () -> slices.hasNext() ? slices.next() : null;
        }
    }
}
