package dev.mullion.formats.parquet.column;

import dev.mullion.formats.parquet.page.Chunk;
import java.io.Serializable;

/** Where reading begins in a chunk: at the page at {@code position}, after dropping {@code skippedRows} rows. */
public record ChunkStart(Chunk chunk, long position, long skippedRows) implements Serializable {
    public static ChunkStart first(Chunk chunk) {
        return new ChunkStart(chunk, chunk.start(), 0);
    }
}
