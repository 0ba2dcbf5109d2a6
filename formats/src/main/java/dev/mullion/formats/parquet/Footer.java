package dev.mullion.formats.parquet;

import static java.util.Objects.requireNonNull;

import dev.mullion.formats.InputFile;
import dev.mullion.formats.ReadErrors;
import dev.mullion.formats.SizeLimit;
import dev.mullion.formats.parquet.page.Chunk;
import dev.mullion.formats.parquet.page.ParquetFault;
import dev.mullion.formats.parquet.page.ThriftInput;
import dev.mullion.formats.parquet.schema.FileSchema;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/** Reads the metadata at the end of a file, and checks what the rest of the reader relies on. */
final class Footer {
    private static final int MAGIC_LENGTH = 4;
    /** The metadata's length, and the magic number. */
    private static final int TAIL_LENGTH = 8;

    /** Parsed, it takes several times its length. */
    private static final SizeLimit LIMIT = new SizeLimit(512 << 20, 16);

    /** No page has a shorter header, or more values than an int counts. */
    private static final long MAX_VALUES_PER_BYTE = Integer.MAX_VALUE / 16;

    /** Most footers are shorter, and so take one request. */
    private static final int USUAL_LENGTH = 64 << 10;

    private final FileMetaData metadata;
    private final FileSchema schema;
    private final IdentityHashMap<RowGroup, Long> firstRows = new IdentityHashMap<>();
    /** Where the pages end. */
    private final long start;

    private Footer(FileMetaData metadata, long start) {
        this.metadata = metadata;
        this.schema = new FileSchema(metadata);
        this.start = start;
        long rows = 0;
        for (RowGroup group : metadata.row_groups) {
            checkRowCount(group);
            firstRows.put(group, rows);
            rows += group.num_rows;
        }
    }

    static Footer read(InputFile file) throws IOException {
        long fileLength = file.length();
        if (fileLength < MAGIC_LENGTH + TAIL_LENGTH) {
            throw unreadable(fileLength == 0 ? "it is empty" : "it is too short to be a Parquet file");
        }
        try (InputFile.Reader reader = file.open()) {
            reader.expect(List.of(new InputFile.Range(Math.max(0, fileLength - USUAL_LENGTH), fileLength)));
            byte[] tail = new byte[TAIL_LENGTH];
            reader.readFully(fileLength - TAIL_LENGTH, tail, 0, TAIL_LENGTH);
            checkMagic(reader, new String(tail, Integer.BYTES, MAGIC_LENGTH, StandardCharsets.ISO_8859_1));
            int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
            long start = fileLength - TAIL_LENGTH - length;
            if (length <= 0 || start < MAGIC_LENGTH) {
                throw unreadable("its footer is corrupt");
            }
            if (length > LIMIT.bytes()) {
                throw ParquetFault.tooLarge("its footer takes", length, LIMIT);
            }
            byte[] bytes = new byte[length];
            reader.readFully(start, bytes, 0, length);
            FileMetaData metadata = new FileMetaData();
            if (ThriftInput.parse(metadata, bytes, 0, length) < 0) {
                throw unreadable("its footer is corrupt");
            }
            return new Footer(metadata, start);
        }
    }

    FileSchema schema() {
        return schema;
    }

    List<RowGroup> rowGroups() {
        return metadata.row_groups;
    }

    /** How many of the file's rows lie before the group. */
    long firstRow(RowGroup group) {
        return requireNonNull(firstRows.get(group));
    }

    /** Whether the writer says how it ordered the column's {@code min_value} and {@code max_value}. */
    boolean declaresOrder(int column) {
        return metadata.isSetColumn_orders() && column < metadata.column_orders.size();
    }

    /** Whether that order, or the logical type from which it follows, is from a later version of the format. */
    boolean hasUnknownOrder(int column) {
        return schema.hasUnknownType(column)
                || (declaresOrder(column) && !metadata.column_orders.get(column).isSet());
    }

    ColumnMetaData columnMetadata(RowGroup group, int column) {
        ColumnChunk chunk = group.columns.get(column);
        if (chunk.isSetCrypto_metadata()) {
            throw ParquetFault.unsupported("encryption");
        }
        if (chunk.isSetFile_path() && !chunk.file_path.isEmpty()) {
            throw ParquetFault.unsupported("a column that is stored in another file");
        }
        if (!chunk.isSetMeta_data()
                || chunk.meta_data.type != schema.columns().get(column).type()) {
            throw ParquetFault.corrupt("a row group disagrees with the schema");
        }
        return chunk.meta_data;
    }

    Chunk chunk(RowGroup group, int column) {
        ColumnMetaData chunk = columnMetadata(group, column);
        // Some writers give an offset of zero for no dictionary, and some leave the dictionary's offset out.
        long first = chunk.dictionary_page_offset > 0
                ? Math.min(chunk.dictionary_page_offset, chunk.data_page_offset)
                : chunk.data_page_offset;
        if (first < MAGIC_LENGTH || chunk.total_compressed_size < 0 || chunk.total_compressed_size > start - first) {
            throw ParquetFault.corrupt("the footer places a column outside the file");
        }
        return new Chunk(
                chunk.codec,
                first,
                first + chunk.total_compressed_size,
                chunk.num_values,
                chunk.total_uncompressed_size);
    }

    /** A count of rows reads no page, so the columns must vouch for the row group's number. */
    private void checkRowCount(RowGroup group) {
        if (group.num_rows < 0 || group.columns.size() != schema.columns().size()) {
            throw unreadable("its footer is corrupt");
        }
        for (int i = 0; i < group.columns.size(); i++) {
            ColumnMetaData chunk = group.columns.get(i).meta_data;
            boolean isRepeated = schema.columns().get(i).maxRepetition() > 0;
            if (chunk != null
                    && (isRepeated ? chunk.num_values < group.num_rows : chunk.num_values != group.num_rows)) {
                throw unreadable("its footer is corrupt (a row group and its columns differ in their number of rows)");
            }
        }
        if (group.num_rows / MAX_VALUES_PER_BYTE > start) {
            throw unreadable("its footer is corrupt (it counts more rows than the pages could hold)");
        }
    }

    private static void checkMagic(InputFile.Reader reader, String last) throws IOException {
        if (last.equals("PAR1")) {
            return;
        }
        if (last.equals("PARE")) {
            throw ParquetFault.unsupported("encryption");
        }
        byte[] first = new byte[MAGIC_LENGTH];
        reader.readFully(0, first, 0, MAGIC_LENGTH);
        throw unreadable(
                new String(first, StandardCharsets.ISO_8859_1).equals("PAR1")
                        ? "it has no footer, so it is truncated or still being written"
                        : "it is not a Parquet file");
    }

    private static ParquetFault unreadable(String reason) {
        return new ParquetFault(ReadErrors.FAILED_READ_FILE.sub("CANNOT_READ_FILE_FOOTER"), reason);
    }
}
