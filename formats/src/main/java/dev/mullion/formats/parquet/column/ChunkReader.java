package dev.mullion.formats.parquet.column;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import dev.mullion.formats.InputFile;
import dev.mullion.formats.parquet.page.Chunk;
import dev.mullion.formats.parquet.page.Page;
import dev.mullion.formats.parquet.page.PageDecoder;
import dev.mullion.formats.parquet.page.PageRoom;
import dev.mullion.formats.parquet.page.ParquetFault;
import dev.mullion.formats.parquet.page.RunDecoder;
import dev.mullion.formats.parquet.page.Storage;
import dev.mullion.formats.parquet.schema.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Walks the pages of a column's chunk. Its caller reads the levels and says how many entries had values, and this
 * gathers those values into a vector.
 */
final class ChunkReader implements AutoCloseable {
    private static final int SKIP_STEP = 4096;

    private final Shape.Column column;
    private final PageDecoder decoder;
    private final List<Vector> parts = new ArrayList<>();

    private @Nullable Chunk chunk;
    private long nextPage;
    private long entriesAfterPage;
    private int entriesInPage;
    private long rowsToSkip;
    private boolean pageUsesDictionary;
    /** Values of the open page that belong to the next vector and are not decoded yet. */
    private int pendingValues;

    private @Nullable ChunkDictionary dictionary;

    ChunkReader(Shape.Column column, InputFile.Reader file, PageRoom room) {
        this.column = column;
        this.decoder = new PageDecoder(column.leaf().storage(), file, room);
    }

    Storage storage() {
        return column.leaf().storage();
    }

    void start(ChunkStart start) {
        chunk = start.chunk();
        nextPage = start.position();
        entriesAfterPage = chunk.values();
        entriesInPage = 0;
        rowsToSkip = start.skippedRows();
        dictionary = null;
    }

    /** Whether a chunk that was started at its first page has entries left. */
    boolean hasEntries() {
        return entriesInPage > 0 || entriesAfterPage > 0;
    }

    /** The number of entries left in the open page, after opening another if need be. */
    int availableEntries() throws IOException {
        while (entriesInPage == 0) {
            decodePending();
            openNextPage(requireNonNull(chunk));
            skipRows();
        }
        return entriesInPage;
    }

    RunDecoder repetitions() {
        return decoder.repetitions();
    }

    RunDecoder definitions() {
        return decoder.definitions();
    }

    /** Steps over entries of the open page whose levels have been read, and of which {@code values} have a value. */
    void consume(int entries, int values) {
        entriesInPage -= entries;
        pendingValues += values;
    }

    /** The values consumed since the last call, in the rows that are not null. */
    Vector finish(int size, boolean @Nullable [] nulls) {
        decodePending();
        if (parts.isEmpty()) {
            return Values.constant(column.type(), null, size);
        }
        Vector values = parts.size() == 1 ? parts.getFirst() : joinParts();
        parts.clear();
        if (nulls == null) {
            return values;
        }
        return values instanceof DictionaryVector encoded
                ? requireNonNull(dictionary).spread(encoded.ids(), nulls, size)
                : NullGaps.spread(values.flatten(), nulls, size);
    }

    @Override
    public void close() {
        decoder.close();
    }

    private void openNextPage(Chunk chunk) throws IOException {
        Page page = decoder.header(chunk, nextPage);
        nextPage = page.end();
        if (!page.isData()) {
            return;
        }
        if (page.values() > entriesAfterPage) {
            throw ParquetFault.corrupt("the column has more values than the footer says");
        }
        pageUsesDictionary = page.usesDictionary();
        if (pageUsesDictionary && dictionary == null) {
            dictionary = readDictionary(chunk);
        }
        decoder.open(chunk, page);
        entriesInPage = page.values();
        entriesAfterPage -= entriesInPage;
    }

    /** Drops the rows of the first page that belong to the piece before. Each has one entry. */
    private void skipRows() {
        while (rowsToSkip > 0 && entriesInPage > 0) {
            int[] levels = new int[(int) Math.min(rowsToSkip, Math.min(entriesInPage, SKIP_STEP))];
            definitions().read(levels, 0, levels.length);
            int values = 0;
            for (int level : levels) {
                values += level == storage().maxDefinition() ? 1 : 0;
            }
            consume(levels.length, values);
            decodePending();
            parts.clear();
            rowsToSkip -= levels.length;
        }
    }

    /** Waits for the first page that needs it, since a writer whose dictionary is full goes on with plain pages. */
    private ChunkDictionary readDictionary(Chunk chunk) throws IOException {
        Page page = decoder.header(chunk, chunk.start());
        if (!page.isDictionary()) {
            throw ParquetFault.corrupt("the column lacks its dictionary");
        }
        return new ChunkDictionary(Conversion.apply(column, decoder.readDictionary(chunk, page)));
    }

    private void decodePending() {
        if (pendingValues > 0) {
            parts.add(
                    pageUsesDictionary
                            ? requireNonNull(dictionary).read(decoder.dictionaryIds(), pendingValues)
                            : Conversion.apply(column, decoder.readValues(pendingValues)));
            pendingValues = 0;
        }
    }

    /** The result stays in the dictionary if every part is. */
    private Vector joinParts() {
        boolean allEncoded = true;
        for (Vector part : parts) {
            allEncoded &= part instanceof DictionaryVector;
        }
        List<Vector> flat = new ArrayList<>();
        for (Vector part : parts) {
            flat.add(allEncoded ? new IntVector(part.size(), ((DictionaryVector) part).ids(), null) : part.flatten());
        }
        FlatVector joined = Vectors.concat(flat).flatten();
        return allEncoded ? requireNonNull(dictionary).vector(((IntVector) joined).values(), joined.size()) : joined;
    }
}
