package dev.mullion.formats.parquet.write;

import dev.mullion.columns.vector.BytesBuilder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** Compresses pages and gives them their headers. All columns of a file share its buffers. */
final class PagePacker {
    /** A page as the file holds it, and the length that it would have uncompressed. */
    record Packed(byte[] header, byte[] body, int plainLength) {
        int length() {
            return header.length + body.length;
        }
    }

    final Compression compression;

    private final BytesBuilder page = new BytesBuilder(0, 0);
    private final BytesBuilder scratch = new BytesBuilder(0, 0);

    PagePacker(Compression compression) {
        this.compression = compression;
    }

    /** Adds levels to the next page, unless the column has none. */
    void addLevels(BytesBuilder levels) {
        if (levels.position() > 0) {
            RunEncoder.INTS.set(page.reserve(Integer.BYTES), page.position(), levels.position());
            page.advanceTo(page.position() + Integer.BYTES);
            add(levels);
        }
    }

    /** Moves the bytes into the next page. */
    void add(BytesBuilder bytes) {
        page.append(bytes.reserve(0), 0, bytes.position());
        bytes.advanceTo(0);
    }

    /** Ends the page. The header gets its sizes and its checksum here. */
    Packed pack(PageHeader header) throws IOException {
        int length = page.position();
        byte[] body = compression.compress(page.reserve(0), length, scratch).toArray();
        page.advanceTo(0);
        CRC32 checksum = new CRC32();
        checksum.update(body);
        header.setUncompressed_page_size(length)
                .setCompressed_page_size(body.length)
                .setCrc((int) checksum.getValue());
        ByteArrayOutputStream head = new ByteArrayOutputStream();
        Util.writePageHeader(header, head);
        return new Packed(head.toByteArray(), body, head.size() + length);
    }
}
