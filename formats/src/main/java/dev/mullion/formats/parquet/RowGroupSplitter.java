package dev.mullion.formats.parquet;

import dev.mullion.formats.InputFile;
import dev.mullion.formats.parquet.column.ChunkStart;
import dev.mullion.formats.parquet.page.Chunk;
import dev.mullion.formats.parquet.page.Page;
import dev.mullion.formats.parquet.page.PageFetcher;
import dev.mullion.formats.parquet.page.PageRoom;
import dev.mullion.formats.parquet.page.ParquetFault;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Cuts a huge row group into spans, from the page headers of columns that have one entry for each row. */
final class RowGroupSplitter {
    private RowGroupSplitter() {}

    private record PageStart(long position, long row) {}

    /**
     * A page that two spans share is decompressed twice, so the cuts follow the column with the fewest pages.
     *
     * @param chunks at least one chunk
     * @param isAlone whether this is the only row group to read, which is worth halving even inside a page
     */
    static List<RowSpan> split(InputFile file, long rows, List<Chunk> chunks, long spanRows, boolean isAlone)
            throws IOException {
        List<List<PageStart>> columns = new ArrayList<>();
        try (InputFile.Reader reader = file.open();
                PageRoom room = new PageRoom();
                PageFetcher fetcher = new PageFetcher(reader, room)) {
            for (Chunk chunk : chunks) {
                columns.add(pageStarts(fetcher, chunk));
            }
        }
        List<RowSpan> spans = new ArrayList<>();
        long from = 0;
        for (PageStart cut : Collections.min(columns, Comparator.comparingInt(List::size))) {
            if (cut.row() - from >= spanRows && rows - cut.row() >= spanRows / 2) {
                spans.add(span(chunks, columns, from, cut.row()));
                from = cut.row();
            }
        }
        if (isAlone && from == 0) {
            from = rows / 2;
            spans.add(span(chunks, columns, 0, from));
        }
        spans.add(span(chunks, columns, from, rows));
        return spans;
    }

    private static List<PageStart> pageStarts(PageFetcher fetcher, Chunk chunk) throws IOException {
        List<PageStart> starts = new ArrayList<>();
        long position = chunk.start();
        for (long row = 0; row < chunk.values(); ) {
            Page page = fetcher.header(chunk, position);
            if (page.isData() && page.values() > 0) {
                starts.add(new PageStart(position, row));
                row += page.values();
                if (row > chunk.values()) {
                    throw ParquetFault.corrupt("a column has more values than the footer says");
                }
            }
            position = page.end();
        }
        return starts;
    }

    private static RowSpan span(List<Chunk> chunks, List<List<PageStart>> columns, long from, long to) {
        List<ChunkStart> starts = new ArrayList<>();
        for (int i = 0; i < chunks.size(); i++) {
            List<PageStart> pages = columns.get(i);
            int found =
                    Collections.binarySearch(pages, new PageStart(0, from), Comparator.comparingLong(PageStart::row));
            PageStart page = pages.get(found >= 0 ? found : -found - 2);
            starts.add(new ChunkStart(chunks.get(i), page.position(), from - page.row()));
        }
        return new RowSpan(to - from, starts);
    }
}
