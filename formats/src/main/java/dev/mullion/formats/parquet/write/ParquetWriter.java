package dev.mullion.formats.parquet.write;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.mullion.columns.memory.BatchSizes;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.formats.InputFile;
import dev.mullion.formats.write.RowWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** Writes one Parquet file. A row group waits in memory, compressed, until it is full. */
public final class ParquetWriter implements RowWriter {
    private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);
    private static final int GROUP_ROWS = 1 << 20;
    private static final long GROUP_BYTES = 64 << 20;

    /** A page ends only between two steps, and a reader must hold it whole. */
    private static final long STEP_BYTES = 4 << 20;

    private final OutputStream out;
    private final StructType schema;
    private final FileLayout layout;
    private final PagePacker packer;
    private final List<RowGroup> groups = new ArrayList<>();
    private final List<ChunkWriter> chunks = new ArrayList<>();
    private long offset = MAGIC.length;
    private long groupRows;

    /** The schema has at least one column, and only types that Parquet {@link #canHold}. */
    public ParquetWriter(OutputStream out, StructType schema, Compression compression) throws IOException {
        this.out = out;
        this.schema = schema;
        layout = new FileLayout(schema);
        packer = new PagePacker(compression);
        out.write(MAGIC);
    }

    public static boolean canHold(DataType type) {
        return switch (type) {
            case StructType struct ->
                !struct.fields().isEmpty() && struct.types().stream().allMatch(ParquetWriter::canHold);
            case ArrayType array -> canHold(array.element());
            case MapType map -> canHold(map.entry());
            default -> type != ScalarType.CALENDAR_INTERVAL;
        };
    }

    @Override
    public void write(Batch rows) throws IOException {
        long largest = 1;
        for (int column = 0; column < rows.width(); column++) {
            largest = Math.max(largest, BatchSizes.flat(rows.select(column)));
        }
        int step = Math.clamp(rows.size() * STEP_BYTES / largest, 1, Integer.MAX_VALUE / 2);
        for (int from = 0; from < rows.size(); from += step) {
            writeWhole(rows.slice(from, Math.min(step, rows.size() - from)));
        }
    }

    private void writeWhole(Batch rows) throws IOException {
        if (chunks.isEmpty()) {
            layout.leaves()
                    .forEach(leaf -> chunks.add(
                            new ChunkWriter(leaf, packer, layout.leaves().size())));
        }
        Shredder.write(schema, rows, chunks);
        groupRows += rows.size();
        if (groupRows >= GROUP_ROWS || heldBytes() >= GROUP_BYTES) {
            flush();
        }
    }

    /** Copies the row groups, as they are, from a file that a writer with the same schema made. */
    public void append(InputFile file) throws IOException {
        flush();
        try (InputFile.Reader in = file.openInOrder()) {
            long tail = file.length() - Integer.BYTES - MAGIC.length;
            byte[] buffer = new byte[1 << 18];
            in.readFully(tail, buffer, 0, Integer.BYTES);
            byte[] footer =
                    new byte[Integer.reverseBytes(ByteBuffer.wrap(buffer).getInt())];
            long end = tail - footer.length;
            in.readFully(end, footer, 0, footer.length);
            Util.readFileMetaData(new ByteArrayInputStream(footer)).row_groups.forEach(this::addMoved);
            for (long at = MAGIC.length; at < end; at += buffer.length) {
                int length = (int) Math.min(end - at, buffer.length);
                in.readFully(at, buffer, 0, length);
                out.write(buffer, 0, length);
            }
        }
    }

    @Override
    public long size() {
        return offset + chunks.stream().mapToLong(ChunkWriter::size).sum();
    }

    @Override
    public long heldBytes() {
        long bytes = 0;
        for (ChunkWriter chunk : chunks) {
            bytes += chunk.heldBytes();
        }
        return bytes;
    }

    /** Ends the row group. */
    @Override
    public void flush() throws IOException {
        if (groupRows == 0) {
            return;
        }
        RowGroup group = new RowGroup(new ArrayList<>(), 0, groupRows).setFile_offset(offset);
        for (ChunkWriter chunk : chunks) {
            ColumnChunk written = chunk.finish(out, offset);
            group.columns.add(written);
            group.total_byte_size += written.meta_data.total_uncompressed_size;
            offset += written.meta_data.total_compressed_size;
        }
        groups.add(group.setTotal_compressed_size(offset - group.file_offset));
        chunks.clear();
        groupRows = 0;
    }

    @Override
    public void finish() throws IOException {
        flush();
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        Util.writeFileMetaData(layout.footer(groups), footer);
        footer.writeTo(out);
        out.write(ByteBuffer.allocate(Integer.BYTES + MAGIC.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(footer.size())
                .put(MAGIC)
                .array());
    }

    private void addMoved(RowGroup group) {
        long shift = offset - group.file_offset;
        for (ColumnChunk chunk : group.columns) {
            ColumnMetaData meta = requireNonNull(chunk.meta_data);
            meta.data_page_offset += shift;
            if (meta.isSetDictionary_page_offset()) {
                meta.dictionary_page_offset += shift;
            }
        }
        groups.add(group.setFile_offset(offset));
        offset += group.total_compressed_size;
    }
}
