package dev.mullion.formats.parquet;

import dev.mullion.columns.scan.BatchReader;
import java.io.Serializable;

/** Some rows of a Parquet file, which one thread reads. */
public final class ParquetPiece implements Serializable {
    private static final long serialVersionUID = 1;

    public long rowCount() {
        throw new UnsupportedOperationException();
    }

    /** Batches of at most {@code batchSize} rows, with the wanted fields in the order asked for. */
    public BatchReader open(int batchSize) {
        throw new UnsupportedOperationException();
    }
}
