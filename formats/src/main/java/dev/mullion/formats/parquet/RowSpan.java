package dev.mullion.formats.parquet;

import dev.mullion.columns.scan.WantedKeys;
import dev.mullion.formats.parquet.column.ChunkStart;
import dev.mullion.formats.parquet.page.Chunk;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * Consecutive rows of one row group, and where each column that is read has the first of them.
 *
 * @param firstRow how many of the file's rows lie before these
 * @param bytesPerRow what a row of those columns takes in memory, on average
 * @param extents one for each field that is read
 */
record RowSpan(long rows, List<ChunkStart> starts, long firstRow, long bytesPerRow, List<Extent> extents)
        implements Serializable {
    /** The bounds of a field's ints or longs. */
    record Extent(long min, long max) implements Serializable {
        static final Extent UNKNOWN = new Extent(Long.MIN_VALUE, Long.MAX_VALUE);
    }

    RowSpan(long rows, List<ChunkStart> starts) {
        this(rows, starts, 0, 0, List.of());
    }

    RowSpan described(long first, long rowBytes, List<Extent> bounds) {
        return new RowSpan(rows, starts, first, rowBytes, bounds);
    }

    boolean mayHave(WantedKeys wanted) {
        Extent extent = extents.get(wanted.column());
        return wanted.keys().overlaps(extent.min, extent.max);
    }

    static RowSpan whole(long rows, List<Chunk> chunks) {
        List<ChunkStart> starts = new ArrayList<>();
        for (Chunk chunk : chunks) {
            starts.add(ChunkStart.first(chunk));
        }
        return new RowSpan(rows, starts);
    }
}
