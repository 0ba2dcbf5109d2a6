package dev.mullion.engine.source;

import dev.mullion.columns.scan.BatchReader;
import java.io.Serializable;

/**
 * A part of the input that one thread reads from start to end. Pieces are cut by size, never by the number of threads,
 * and their order is the order of the rows. About half a million rows make a good piece.
 */
public interface Piece extends Serializable {
    BatchReader open(int batchSize);
}
