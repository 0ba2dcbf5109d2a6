package dev.mullion.formats.parquet;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.memory.BatchSizes;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.InputFile;
import dev.mullion.formats.ReadErrors;
import dev.mullion.formats.parquet.column.ChunkStart;
import dev.mullion.formats.parquet.column.FieldReader;
import dev.mullion.formats.parquet.page.PageRoom;
import dev.mullion.formats.parquet.page.ParquetFault;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the spans of a piece in turn. No batch crosses two, since each has its own dictionaries. */
final class PieceReader implements BatchReader {
    /** Very wide or long rows come in smaller batches. */
    private static final long BATCH_BYTES = 16 << 20;

    private final InputFile file;
    private final InputFile.Reader input;
    private final List<ParquetPiece.WantedField> fields;
    private final List<FieldReader> readers = new ArrayList<>();
    private final Iterator<RowSpan> spans;
    private final PageRoom room = new PageRoom();
    private final PageRoom.Share longRow = room.newShare();
    private final int batchSize;
    private long rowsInSpan;
    private int rowsPerBatch;
    private long nextRow;

    /** Whether one row alone is more than a batch should be. It then counts like the pages. */
    private boolean isRowLong;

    PieceReader(InputFile file, List<ParquetPiece.WantedField> fields, List<RowSpan> spans, int batchSize)
            throws IOException {
        this.file = file;
        this.input = file.open();
        this.fields = fields;
        this.spans = spans.iterator();
        this.batchSize = batchSize;
        for (ParquetPiece.WantedField field : fields) {
            readers.add(FieldReader.of(field.shape(), input, room));
        }
    }

    @Override
    public @Nullable Batch next() {
        if (rowsInSpan == 0) {
            if (!spans.hasNext()) {
                return null;
            }
            start(spans.next());
        }
        int rows = (int) Math.min(rowsPerBatch, rowsInSpan);
        rowsInSpan -= rows;
        room.markUsed();
        long bytes = 0;
        Vector[] columns = new Vector[readers.size()];
        for (int i = 0; i < columns.length; i++) {
            try {
                columns[i] = readers.get(i).read(rows);
                if (isRowLong) {
                    bytes += BatchSizes.retained(columns[i]);
                    longRow.resize(bytes);
                }
            } catch (ParquetFault fault) {
                throw fault.at(place(i, rows));
            } catch (MullionException ofValues) {
                throw ofValues.within(place(i, rows));
            } catch (IOException failure) {
                throw ReadErrors.of(file, failure);
            }
        }
        nextRow += rows;
        return new Batch(rows, columns);
    }

    @Override
    public void close() {
        room.close();
        for (FieldReader reader : readers) {
            reader.close();
        }
        try {
            input.close();
        } catch (IOException failure) {
            throw ReadErrors.of(file, failure);
        }
    }

    private String place(int field, int rows) {
        return ParquetFault.place(file, fields.get(field).name())
                + (rows == 1 ? ", row " : ", rows " + (nextRow + 1) + " to ")
                + (nextRow + rows);
    }

    private void start(RowSpan span) {
        rowsInSpan = span.rows();
        rowsPerBatch = Math.clamp(BATCH_BYTES / Math.max(1, span.bytesPerRow()), 1, batchSize);
        isRowLong = span.bytesPerRow() > BATCH_BYTES;
        nextRow = span.firstRow();
        input.expect(span.starts().stream()
                .map(start ->
                        new InputFile.Range(start.position(), start.chunk().end()))
                .toList());
        Iterator<ChunkStart> starts = span.starts().iterator();
        for (FieldReader reader : readers) {
            reader.start(starts);
        }
    }
}
