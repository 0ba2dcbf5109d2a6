package dev.mullion.connector.files;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.scan.WantedKeys;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.source.Piece;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pieces of several small files, read one after the other. */
record JoinedPiece(List<Piece> parts) implements Piece {
    @Override
    public BatchReader open(int batchSize) {
        return open(batchSize, List.of());
    }

    @Override
    public BatchReader open(int batchSize, List<WantedKeys> wanted) {
        Iterator<Piece> remaining = parts.iterator();
        return new BatchReader() {
            private @Nullable BatchReader current;

            @Override
            public @Nullable Batch next() {
                Batch batch = current == null ? null : current.next();
                while (batch == null && remaining.hasNext()) {
                    close();
                    current = remaining.next().open(batchSize, wanted);
                    batch = current.next();
                }
                return batch;
            }

            @Override
            public void close() {
                BatchReader open = current;
                current = null;
                if (open != null) {
                    open.close();
                }
            }
        };
    }
}
