package dev.mullion.formats.parquet.column;

import dev.mullion.formats.SizeLimit;
import dev.mullion.formats.parquet.page.ParquetFault;
import dev.mullion.formats.parquet.page.Storage;
import java.io.IOException;
import java.util.Arrays;

/** Reads the levels of whole rows from a column inside a struct or list, and keeps them until the next read. */
final class LevelReader {
    private static final int LOOK_AHEAD = 1024;
    private static final int ENTRY_BYTES = 2 * Integer.BYTES;

    /** The values take as much again, and a run of a few bytes can stand for a billion entries. */
    private static final SizeLimit LIMIT = new SizeLimit((long) ENTRY_BYTES << 30, 6);

    private final ChunkReader chunk;
    /** Repetition levels that are decoded and not consumed. A row ends only where the next is seen to begin. */
    private final int[] ahead = new int[LOOK_AHEAD];

    private int aheadStart;
    private int aheadEnd;

    private int[] repetitions = new int[LOOK_AHEAD];
    private int[] definitions = new int[LOOK_AHEAD];
    private int size;

    LevelReader(ChunkReader chunk) {
        this.chunk = chunk;
    }

    ChunkReader chunk() {
        return chunk;
    }

    int size() {
        return size;
    }

    int repetition(int entry) {
        return repetitions[entry];
    }

    int definition(int entry) {
        return definitions[entry];
    }

    void start(ChunkStart start) {
        chunk.start(start);
        aheadStart = 0;
        aheadEnd = 0;
    }

    void read(int rows) throws IOException {
        boolean isRepeated = chunk.storage().maxRepetition() > 0;
        size = 0;
        int begun = 0;
        while (begun < rows || (isRepeated && chunk.hasEntries())) {
            if (aheadStart == aheadEnd) {
                aheadStart = 0;
                aheadEnd = Math.min(LOOK_AHEAD, chunk.availableEntries());
                chunk.repetitions().read(ahead, 0, aheadEnd);
            }
            int end = aheadStart;
            for (; end < aheadEnd && (begun < rows || ahead[end] != 0); end++) {
                begun += ahead[end] == 0 ? 1 : 0;
            }
            consume(end - aheadStart);
            if (end < aheadEnd) {
                return;
            }
        }
    }

    static ParquetFault inconsistent() {
        return ParquetFault.corrupt("the levels of a nested column are inconsistent");
    }

    private void consume(int count) {
        if (size + count > repetitions.length) {
            grow();
        }
        System.arraycopy(ahead, aheadStart, repetitions, size, count);
        chunk.definitions().read(definitions, size, count);
        Storage storage = chunk.storage();
        int values = 0;
        for (int i = size; i < size + count; i++) {
            if (repetitions[i] > (i == 0 ? 0 : storage.maxRepetition()) || definitions[i] > storage.maxDefinition()) {
                throw inconsistent();
            }
            values += definitions[i] == storage.maxDefinition() ? 1 : 0;
        }
        chunk.consume(count, values);
        aheadStart += count;
        size += count;
    }

    private void grow() {
        if (2L * ENTRY_BYTES * repetitions.length > LIMIT.bytes()) {
            throw ParquetFault.tooLarge(
                    "the lists have over " + size + " elements, whose levels take",
                    2L * ENTRY_BYTES * repetitions.length,
                    LIMIT);
        }
        repetitions = Arrays.copyOf(repetitions, 2 * repetitions.length);
        definitions = Arrays.copyOf(definitions, repetitions.length);
    }
}
