package dev.mullion.formats.parquet.column;

import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.formats.parquet.page.ParquetFault;
import dev.mullion.formats.parquet.page.RunDecoder;

/** The dictionary that a chunk's vectors share. It gains a null entry when the first null is met. */
final class ChunkDictionary {
    private final int storedSize;
    private FlatVector entries;

    ChunkDictionary(FlatVector entries) {
        this.entries = entries;
        this.storedSize = entries.size();
    }

    DictionaryVector vector(int[] ids, int size) {
        return new DictionaryVector(size, entries, ids);
    }

    DictionaryVector read(RunDecoder input, int count) {
        int[] ids = new int[count];
        input.read(ids, 0, count);
        if (!input.staysBelow(storedSize) && !Rows.allBelow(ids, storedSize)) {
            throw ParquetFault.corrupt("a value is missing from its dictionary");
        }
        return vector(ids, count);
    }

    /** A vector that has {@code ids} in its rows that are not null. */
    DictionaryVector spread(int[] ids, boolean[] nulls, int size) {
        if (entries.size() == storedSize) {
            boolean[] onlyLast = new boolean[storedSize + 1];
            onlyLast[storedSize] = true;
            entries = NullGaps.spread(entries, onlyLast, storedSize + 1);
        }
        return vector(NullGaps.spread(ids, nulls, size, storedSize), size);
    }
}
