package dev.mullion.formats.parquet.column;

import dev.mullion.columns.vector.Vector;
import java.io.IOException;
import java.util.Iterator;

/** Reads a column that is in no struct or list, and so has one entry for each row. */
final class FlatReader implements FieldReader {
    private final ChunkReader chunk;
    private int[] levels = new int[0];

    FlatReader(ChunkReader chunk) {
        this.chunk = chunk;
    }

    @Override
    public void start(Iterator<ChunkStart> starts) {
        chunk.start(starts.next());
    }

    @Override
    public Vector read(int rows) throws IOException {
        int definition = chunk.storage().maxDefinition();
        boolean[] nulls = null;
        int allNulls = 0;
        for (int done = 0; done < rows; ) {
            int count = Math.min(rows - done, chunk.availableEntries());
            int nullCount = 0;
            if (!chunk.definitions().skipIfAll(definition, count)) {
                nulls = nulls == null ? new boolean[rows] : nulls;
                levels = levels.length < count ? new int[rows] : levels;
                chunk.definitions().read(levels, 0, count);
                nullCount = NullGaps.flagNulls(levels, count, definition, nulls, done);
            }
            chunk.consume(count, count - nullCount);
            allNulls += nullCount;
            done += count;
        }
        return chunk.finish(rows, allNulls == 0 ? null : nulls);
    }

    @Override
    public void close() {
        chunk.close();
    }
}
