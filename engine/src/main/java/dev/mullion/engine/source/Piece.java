package dev.mullion.engine.source;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.scan.WantedKeys;
import java.io.Serializable;
import java.util.List;

/**
 * A part of the input that one thread reads from start to end. Pieces are cut by size, never by the number of threads,
 * and their order is the order of the rows. About half a million rows make a good piece.
 */
public interface Piece extends Serializable {
    BatchReader open(int batchSize);

    /** As {@link #open(int)}, once a join has found which keys it wants. The engine filters the rows itself. */
    default BatchReader open(int batchSize, List<WantedKeys> wanted) {
        return open(batchSize);
    }
}
