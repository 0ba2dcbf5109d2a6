package dev.mullion.formats.csv;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.formats.lines.TextWindow;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Splits the records of a piece into the cells of the wanted columns, a batch at a time. What the {@link
 * PlainSplitter} leaves goes to the {@link RecordParser}, whose values then replace the record in the window.
 */
final class Tokenizer implements AutoCloseable {
    /** Bounds the memory for a batch of very many columns. */
    private static final int MAX_CELLS = 1 << 19;

    /** Keeps columns from lying a power of two apart, where they would compete for the same cache lines. */
    private static final int COLUMN_GAP = 24;

    private final CsvPiece piece;
    private final TextWindow window;
    private final RecordParser parser;
    private final RecordCheck check;
    private final PlainSplitter plain;

    /** Where each field's column starts in {@link #spans}. The fields that nobody wants share one. */
    private final int[] columnStarts;

    private final long[] spans;
    private final int[] recordStarts;
    private int rows;

    /** The text of the batch's rows that were not plain, if the query asks for malformed records. */
    private final Map<Integer, Bytes> originals = new HashMap<>();

    private final BitSet malformed = new BitSet();

    Tokenizer(CsvPiece piece, int batchSize) {
        this.piece = piece;
        CsvFormat format = piece.format();
        parser = new RecordParser(format.dialect(), format.columns().size(), format.isLenient());
        check = new RecordCheck(piece, parser);

        List<Integer> wanted = piece.wanted();
        recordStarts = new int[Math.clamp(MAX_CELLS / (wanted.size() + 1), 1, batchSize)];
        int stride = recordStarts.length + COLUMN_GAP;
        spans = new long[(wanted.size() + 1) * stride];
        columnStarts = new int[format.columns().size()];
        Arrays.fill(columnStarts, wanted.size() * stride);
        for (int i = 0; i < wanted.size(); i++) {
            columnStarts[wanted.get(i)] = i * stride;
        }
        plain = new PlainSplitter(format.dialect(), columnStarts, piece.selection(), spans, recordStarts);

        window = new TextWindow(piece.file(), piece.start(), piece.isFirst(), piece.windowSize());
        plain.restartAt(window.position());
    }

    /** Splits the next records and counts them. There are none only at the end of the piece. */
    int next() {
        rows = 0;
        originals.clear();
        malformed.clear();
        if (window.isMostlyRead() && hasMore()) {
            refill();
        }
        while (true) {
            rows = plain.split(window, window.indexOf(piece.end()), rows);
            if (rows == recordStarts.length || !hasMore()) {
                return rows;
            }
            Fields fields = parser.peek(window);
            if (fields != null) {
                take(check.settle(fields, window));
            } else if (rows == 0) {
                refill();
            } else {
                plain.restartAt(window.position());
                return rows;
            }
        }
    }

    /** The cells of a wanted field, valid until the next batch. */
    Cells cells(int field) {
        return new Cells(window.text(), spans, columnStarts[field], rows);
    }

    /** The rows of the batch with a wrong number of fields or bad quotes, if the query asks for malformed records. */
    BitSet malformed() {
        return malformed;
    }

    /** A row of the batch as the file has it, if the query asks for malformed records. */
    Bytes record(int row) {
        return originals.computeIfAbsent(row, plainRow -> {
            int end = recordStarts[row];
            while (!TextWindow.isLineBreak(window.text()[end])) {
                end++;
            }
            return new Bytes(window.text(), recordStarts[row], end);
        });
    }

    /** Where a row of the batch starts in the file. */
    long offsetOf(int row) {
        return window.offsetOf(recordStarts[row]);
    }

    @Override
    public void close() {
        window.close();
    }

    private boolean hasMore() {
        return !window.isAtEnd() && window.offset() < piece.end();
    }

    private void refill() {
        window.refill();
        plain.restartAt(window.position());
    }

    private void take(Fields fields) {
        int start = window.position();
        if (check.accepts(fields, window)) {
            if (piece.selection().corruptAt() >= 0) {
                byte[] original = Arrays.copyOfRange(window.text(), start, fields.next() - 1);
                originals.put(rows, new Bytes(original, 0, original.length));
                malformed.set(rows, !parser.isSound(fields));
            }
            System.arraycopy(fields.values(), 0, window.text(), start, fields.end(fields.count() - 1));
            for (int field = 0; field < columnStarts.length; field++) {
                spans[columnStarts[field] + rows] = spanOf(fields, field, start);
            }
            recordStarts[rows++] = start;
        }
        window.advanceTo(fields.next());
        plain.skipTo(fields.next());
    }

    private static long spanOf(Fields fields, int field, int base) {
        if (field >= fields.count()) {
            return Cells.MISSING;
        }
        return Cells.span(base + fields.start(field), base + fields.end(field), fields.isQuoted(field));
    }
}
