package dev.mullion.formats.parquet.page;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.vector.FlatVector;
import dev.mullion.formats.InputFile;
import java.io.IOException;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** Opens the pages of one column, one at a time, and gives the levels and values of the open one. */
public final class PageDecoder implements AutoCloseable {
    private final Storage storage;
    private final PageFetcher fetcher;
    private final PageBuffer decompressed;
    private final PageBuffer transcoded;
    private final PageRoom.Share dictionary;
    private final RunDecoder repetitions = new RunDecoder();
    private final RunDecoder definitions = new RunDecoder();
    /** Dictionary positions, or booleans. */
    private final RunDecoder packed = new RunDecoder();

    private PageBytes values = new PageBytes(new byte[0], 0, 0);

    public PageDecoder(Storage storage, InputFile.Reader file, PageRoom room) {
        this.storage = storage;
        decompressed = new PageBuffer(room);
        transcoded = new PageBuffer(room);
        dictionary = room.newShare();
        this.fetcher = new PageFetcher(file, room);
    }

    /** The page that starts at {@code position}. This ends the reading of the open page. */
    public Page header(Chunk chunk, long position) throws IOException {
        return fetcher.header(chunk, position);
    }

    /** The stored values of a dictionary page. This ends the reading of the open page. */
    public FlatVector readDictionary(Chunk chunk, Page page) throws IOException {
        Encoding encoding = requireNonNull(page.header().dictionary_page_header).encoding;
        if (encoding != Encoding.PLAIN && encoding != Encoding.PLAIN_DICTIONARY) {
            throw ParquetFault.unsupported("a dictionary in " + encoding + " encoding");
        }
        openValues(decompress(chunk, page), Encoding.PLAIN, page.values());
        if ((long) page.values() * Math.max(1, 8L * storage.width()) > 8L * values.remaining()) {
            throw PageBytes.tooShort();
        }
        dictionary.resize(values.remaining());
        return readValues(page.values());
    }

    public void open(Chunk chunk, Page page) throws IOException {
        PageBytes body = page.isVersion1() ? openVersion1(chunk, page) : openVersion2(chunk, page);
        openValues(body, page.encoding(), page.values());
    }

    public RunDecoder repetitions() {
        return repetitions;
    }

    public RunDecoder definitions() {
        return definitions;
    }

    /** The values of a page that uses the dictionary. */
    public RunDecoder dictionaryIds() {
        return packed;
    }

    /** The next stored values of any other page, in new arrays. */
    public FlatVector readValues(int count) {
        return storage.type() == Type.BOOLEAN
                ? PlainValues.booleans(packed, count)
                : PlainValues.read(storage, values, count);
    }

    @Override
    public void close() {
        fetcher.close();
        decompressed.release();
        transcoded.release();
    }

    private PageBytes decompress(Chunk chunk, Page page) throws IOException {
        return Codecs.decompress(
                chunk.codec(), fetcher.body(chunk, page), page.header().uncompressed_page_size, decompressed);
    }

    /** The levels are compressed along with the values, and follow their lengths. */
    private PageBytes openVersion1(Chunk chunk, Page page) throws IOException {
        DataPageHeader header = requireNonNull(page.header().data_page_header);
        PageBytes body = decompress(chunk, page);
        openLevels(repetitions, storage.maxRepetition(), header.repetition_level_encoding, header.num_values, body);
        openLevels(definitions, storage.maxDefinition(), header.definition_level_encoding, header.num_values, body);
        return body;
    }

    private static void openLevels(RunDecoder levels, int max, Encoding encoding, int count, PageBytes body) {
        int width = RunDecoder.widthOf(max);
        if (max == 0 || encoding == Encoding.RLE) {
            levels.open(max > 0 ? body.splitCounted() : body, width);
        } else if (encoding == Encoding.BIT_PACKED) {
            levels.openPacked(RareEncodings.reorderLevels(body, count, width), width);
        } else {
            throw ParquetFault.unsupported(encoding + " encoding of levels");
        }
    }

    /** The levels are never compressed, and the header has their lengths. */
    private PageBytes openVersion2(Chunk chunk, Page page) throws IOException {
        DataPageHeaderV2 header = requireNonNull(page.header().data_page_header_v2);
        PageBytes body = fetcher.body(chunk, page);
        repetitions.openLevels(body.split(header.repetition_levels_byte_length), storage.maxRepetition());
        definitions.openLevels(body.split(header.definition_levels_byte_length), storage.maxDefinition());
        int length = page.header().uncompressed_page_size
                - header.repetition_levels_byte_length
                - header.definition_levels_byte_length;
        return header.is_compressed ? Codecs.decompress(chunk.codec(), body, length, decompressed) : body;
    }

    private void openValues(PageBytes body, Encoding encoding, int maxCount) {
        values = body;
        if (body.remaining() == 0) {
            packed.open(body, 1); // A page of nulls may leave out even the encoding's own header.
        } else if (encoding == Encoding.PLAIN_DICTIONARY || encoding == Encoding.RLE_DICTIONARY) {
            packed.open(body, body.readByte());
        } else if (storage.type() == Type.BOOLEAN && encoding == Encoding.RLE) {
            packed.open(body.splitCounted(), 1);
        } else if (storage.type() == Type.BOOLEAN && encoding == Encoding.PLAIN) {
            packed.openPacked(body, 1);
        } else if (encoding != Encoding.PLAIN) {
            values = RareEncodings.toPlain(storage, encoding, body, maxCount, transcoded);
        }
    }
}
