package dev.mullion.formats.parquet.page;

import dev.mullion.formats.InputFile;
import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.PageHeader;

/** Reads the headers and stored bodies of one column's pages, through a window that small pages share. */
public final class PageFetcher implements AutoCloseable {
    /** Enough for the next header, and for many pages if they are tiny. */
    private static final int READ_AHEAD = 4 << 10;
    /** Headers can hold two whole values as statistics. */
    private static final int MAX_HEADER = 16 << 20;

    private static final int SHORT_HEADER = 64;
    /** Room for a longer page is made only if the footer agrees. Other readers ignore its length, so it can be wrong. */
    private static final int MAX_UNCONFIRMED_PAGE = 16 << 20;

    private final InputFile.Reader file;
    private final PageBuffer buffer;
    private byte[] window = new byte[0];
    private long windowStart;
    private long windowEnd;

    public PageFetcher(InputFile.Reader file, PageRoom room) {
        this.file = file;
        buffer = new PageBuffer(room);
    }

    /** The page that starts at {@code position}. */
    public Page header(Chunk chunk, long position) throws IOException {
        long available = Math.min(chunk.end() - position, MAX_HEADER);
        if (available <= 0) {
            throw ParquetFault.corrupt("the column has fewer values than the footer says");
        }
        for (long length = SHORT_HEADER; ; length = 4 * (windowEnd - position)) {
            int start = fetch(chunk, position, (int) Math.min(length, available));
            PageHeader header = new PageHeader();
            int end = ThriftInput.parse(header, window, start, (int) (windowEnd - windowStart));
            if (end >= 0) {
                return checked(chunk, new Page(header, position, position + (end - start)));
            }
            if (windowEnd - position >= available) {
                throw malformed(position);
            }
        }
    }

    /** The body as it is stored. It is valid until the next call. */
    PageBytes body(Chunk chunk, Page page) throws IOException {
        int length = page.header().compressed_page_size;
        int start = fetch(chunk, page.bodyStart(), length);
        if (page.header().isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(window, start, length);
            if ((int) checksum.getValue() != page.header().crc) {
                throw ParquetFault.corrupt("the page at byte " + page.start() + " fails its checksum");
            }
        }
        return new PageBytes(window, start, start + length);
    }

    @Override
    public void close() {
        buffer.release();
    }

    private static Page checked(Chunk chunk, Page page) {
        PageHeader header = page.header();
        if (page.isMalformed()
                || header.compressed_page_size < 0
                || page.end() > chunk.end()
                || header.uncompressed_page_size > Math.max(MAX_UNCONFIRMED_PAGE, chunk.uncompressedLength())) {
            throw malformed(page.start());
        }
        return page;
    }

    private static ParquetFault malformed(long position) {
        return ParquetFault.corrupt("the page header at byte " + position + " is malformed");
    }

    /** Makes the window cover the range, and returns where in it the range starts. */
    private int fetch(Chunk chunk, long position, int length) throws IOException {
        if (position < windowStart || position + length > windowEnd) {
            long size = Math.min((long) length + READ_AHEAD, chunk.end() - position);
            window = buffer.reserve(size);
            file.readFully(position, window, 0, (int) size);
            windowStart = position;
            windowEnd = position + size;
        }
        return (int) (position - windowStart);
    }
}
