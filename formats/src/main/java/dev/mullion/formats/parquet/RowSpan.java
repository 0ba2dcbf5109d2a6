package dev.mullion.formats.parquet;

import dev.mullion.formats.parquet.column.ChunkStart;
import dev.mullion.formats.parquet.page.Chunk;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Consecutive rows of one row group, and where each column that is read has the first of them. */
record RowSpan(long rows, List<ChunkStart> starts) implements Serializable {
    static RowSpan whole(long rows, List<Chunk> chunks) {
        List<ChunkStart> starts = new ArrayList<>();
        for (Chunk chunk : chunks) {
            starts.add(ChunkStart.first(chunk));
        }
        return new RowSpan(rows, starts);
    }
}
