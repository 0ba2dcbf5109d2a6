package dev.mullion.fuzz;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.xerial.snappy.Snappy;

/** A Parquet file taken apart. It goes together again with true offsets and checksums, so that damage reaches the decoders. */
final class ParquetParts {
    private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

    static final class Page {
        final PageHeader header;
        byte[] body;

        Page(PageHeader header, byte[] body) {
            this.header = header;
            this.body = body;
        }
    }

    record Chunk(RowGroup group, ColumnMetaData metadata, List<Page> pages) {}

    final FileMetaData footer;
    final List<Chunk> chunks = new ArrayList<>();

    ParquetParts(byte[] file) throws IOException {
        int length = littleEndian(file).getInt(file.length - 8);
        footer = Util.readFileMetaData(new ByteArrayInputStream(file, file.length - 8 - length, length));
        // Thrift cannot write a logical type that it does not know.
        footer.schema.stream()
                .filter(element -> element.isSetLogicalType() && !element.logicalType.isSet())
                .forEach(SchemaElement::unsetLogicalType);
        for (RowGroup group : footer.row_groups) {
            for (ColumnChunk column : group.columns) {
                chunks.add(new Chunk(group, column.meta_data, pages(file, column.meta_data)));
            }
        }
    }

    /** Gives an uncompressed chunk a codec. The pages of a column with one set of levels may also become version 2. */
    static void compress(Chunk chunk, CompressionCodec codec, boolean toVersion2) throws IOException {
        for (Page page : chunk.pages) {
            DataPageHeader old = page.header.data_page_header;
            int levels = page.body.length < 4 ? -1 : littleEndian(page.body).getInt();
            if (toVersion2 && old != null && levels >= 0 && levels <= page.body.length - 4) {
                page.header.setType(PageType.DATA_PAGE_V2).unsetData_page_header();
                page.header.setData_page_header_v2(
                        new DataPageHeaderV2(old.num_values, 0, old.num_values, old.encoding, levels, 0));
                page.body = Arrays.copyOfRange(page.body, 4, page.body.length);
            } else {
                levels = 0;
            }
            byte[] packed = compress(Arrays.copyOfRange(page.body, levels, page.body.length), codec);
            page.header.setUncompressed_page_size(page.body.length);
            page.body = ByteBuffer.allocate(levels + packed.length)
                    .put(page.body, 0, levels)
                    .put(packed)
                    .array();
        }
        chunk.metadata.setCodec(codec);
    }

    /** Makes the page headers agree with the bodies. */
    void sealPages() {
        for (Chunk chunk : chunks) {
            for (Page page : chunk.pages) {
                CRC32 checksum = new CRC32();
                checksum.update(page.body);
                page.header.setCompressed_page_size(page.body.length).setCrc((int) checksum.getValue());
            }
        }
    }

    /** The file up to its footer, which is made to agree. */
    ByteArrayOutputStream writePages() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.write(MAGIC);
        for (Chunk chunk : chunks) {
            chunk.metadata.setData_page_offset(file.size()).unsetDictionary_page_offset();
            for (Page page : chunk.pages) {
                Util.writePageHeader(page.header, file);
                file.write(page.body);
            }
            chunk.metadata.setTotal_compressed_size(file.size() - chunk.metadata.data_page_offset);
        }
        return file;
    }

    byte[] footerBytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Util.writeFileMetaData(footer, bytes);
        return bytes.toByteArray();
    }

    byte[] toBytes() throws IOException {
        sealPages();
        return finish(writePages(), footerBytes());
    }

    static byte[] finish(ByteArrayOutputStream file, byte[] footer) throws IOException {
        file.write(footer);
        file.write(littleEndian(new byte[8]).putInt(footer.length).put(MAGIC).array());
        return file.toByteArray();
    }

    static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static List<Page> pages(byte[] file, ColumnMetaData chunk) throws IOException {
        long start = chunk.dictionary_page_offset > 0 ? chunk.dictionary_page_offset : chunk.data_page_offset;
        ByteArrayInputStream in = new ByteArrayInputStream(file, (int) start, (int) chunk.total_compressed_size);
        List<Page> pages = new ArrayList<>();
        while (in.available() > 0) {
            PageHeader header = Util.readPageHeader(in);
            pages.add(new Page(header, in.readNBytes(header.compressed_page_size)));
        }
        return pages;
    }

    private static byte[] compress(byte[] plain, CompressionCodec codec) throws IOException {
        return switch (codec) {
            case SNAPPY -> Snappy.compress(plain);
            case ZSTD -> Zstd.compress(plain);
            case LZ4_RAW -> LZ4Factory.safeInstance().fastCompressor().compress(plain);
            case LZ4 -> {
                byte[] block = compress(plain, CompressionCodec.LZ4_RAW);
                yield ByteBuffer.allocate(8 + block.length)
                        .putInt(plain.length)
                        .putInt(block.length)
                        .put(block)
                        .array();
            }
            case GZIP -> {
                ByteArrayOutputStream packed = new ByteArrayOutputStream();
                try (OutputStream gzip = new GZIPOutputStream(packed)) {
                    gzip.write(plain);
                }
                yield packed.toByteArray();
            }
            default -> plain;
        };
    }
}
