package dev.mullion.formats.csv;

import java.util.Arrays;
import java.util.List;

/**
 * Splits the records of a piece into the cells of the wanted columns, a batch at a time. Plain records are split from
 * the {@link SeparatorIndex}; any other goes to the {@link RecordParser}, whose values then replace it in the window.
 */
final class Tokenizer implements AutoCloseable {
    /** Bounds the memory for a batch of very many columns. */
    private static final int MAX_CELLS = 1 << 19;

    /** Keeps columns from lying a power of two apart, where they would compete for the same cache lines. */
    private static final int COLUMN_GAP = 24;

    private final CsvPiece piece;
    private final Dialect dialect;
    private final TextWindow window;
    private final RecordParser parser;
    private final RecordCheck check;
    private final SeparatorIndex index;
    private final boolean splitsPlainly;
    private final long quotes;
    private final long escapes;

    /** Where each field's column starts in {@link #spans}. The fields that nobody wants share one. */
    private final int[] columnStarts;

    private final long[] spans;
    private final int[] recordStarts;
    private int rows;
    private int nextSeparator;
    private int separators;

    Tokenizer(CsvPiece piece, int batchSize) {
        this.piece = piece;
        CsvFormat format = piece.format();
        dialect = format.dialect();
        parser = new RecordParser(dialect, format.columns().size(), format.isLenient());
        check = new RecordCheck(piece, parser);
        char delimiter = dialect.delimiter().charAt(0);
        index = new SeparatorIndex(delimiter);
        splitsPlainly = dialect.delimiter().length() == 1 && delimiter < 0x80;
        quotes = Words.repeat(dialect.quote());
        escapes = Words.repeat(dialect.escape() == Dialect.EITHER ? '\\' : dialect.escape());

        List<Integer> wanted = piece.wanted();
        recordStarts = new int[Math.clamp(MAX_CELLS / (wanted.size() + 1), 1, batchSize)];
        int stride = recordStarts.length + COLUMN_GAP;
        spans = new long[(wanted.size() + 1) * stride];
        columnStarts = new int[format.columns().size()];
        Arrays.fill(columnStarts, wanted.size() * stride);
        for (int i = 0; i < wanted.size(); i++) {
            columnStarts[wanted.get(i)] = i * stride;
        }

        window = new TextWindow(piece.file(), piece.start(), piece.isFirst(), piece.windowSize());
        restartIndex();
    }

    /** Splits the next records and counts them. There are none only at the end of the piece. */
    int next() {
        rows = 0;
        if (window.isMostlyRead() && hasMore()) {
            refill();
        }
        while (true) {
            if (splitsPlainly) {
                splitPlainRecords();
            }
            if (rows == recordStarts.length || !hasMore()) {
                return rows;
            }
            Fields fields = parser.peek(window);
            if (fields != null) {
                take(check.settle(fields, window));
            } else if (rows == 0) {
                refill();
            } else {
                restartIndex();
                return rows;
            }
        }
    }

    /** The cells of a wanted field, valid until the next batch. */
    Cells cells(int field) {
        return new Cells(window.text(), spans, columnStarts[field], rows);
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
        restartIndex();
    }

    private void restartIndex() {
        index.restartAt(window.position());
        nextSeparator = 0;
        separators = 0;
    }

    /** Stops at a full batch, at the end of the piece or the window, or before a record that needs the parser. */
    private void splitPlainRecords() {
        byte[] text = window.text();
        int stop = window.indexOf(piece.end());
        int position = window.position();
        while (rows < recordStarts.length && position < stop) {
            int next = splitPlainRecord(text, position);
            if (next < 0) {
                break;
            }
            recordStarts[rows++] = position;
            position = next;
        }
        window.advanceTo(position);
    }

    /** Gives the start of the next record, or -1 if this one is not plain. */
    private int splitPlainRecord(byte[] text, int start) {
        if ((text[start] & 0xFF) <= ' ' || text[start] == dialect.comment()) {
            return -1;
        }
        int[] positions = index.positions();
        int[] columns = columnStarts;
        int delimiter = dialect.delimiter().charAt(0);
        int quote = dialect.quote();
        boolean trims = dialect.trimsLeading() || dialect.trimsTrailing();
        int row = rows;
        int cursor = nextSeparator;
        int at = start;
        int end = start;
        for (int field = 0; field < columns.length; field++) {
            if (field > 0 && text[end] != delimiter) {
                return -1;
            }
            int closing = text[at] == quote ? endOfPlainQuote(text, at + 1) : 0;
            if (closing != 0 && text[closing] != quote) {
                return -1;
            }
            do {
                if (cursor == separators) {
                    separators = index.advance(text, window.limit());
                    nextSeparator = 0;
                    cursor = 0;
                    if (separators == 0) {
                        return -1;
                    }
                }
                end = positions[cursor++];
            } while (end < closing);
            long span = Cells.span(at, end);
            if (closing != 0) {
                if (end != closing + 1) {
                    return -1;
                }
                span = closing == at + 1 ? Cells.QUOTED_EMPTY : Cells.span(at + 1, closing);
            } else if (trims && end > at && (text[at] == ' ' || text[end - 1] == ' ')) {
                return -1;
            }
            spans[columns[field] + row] = span;
            at = end + 1;
        }
        if (!TextWindow.isLineBreak(text[end]) || (end - start < columns.length && dialect.skipsEmptyRows())) {
            return -1;
        }
        if (text[end] == '\r' && text[at] == '\n' && cursor < separators) {
            cursor++;
            at++;
        }
        nextSeparator = cursor;
        return at;
    }

    /** The index of the first quote, escape or control character. */
    private int endOfPlainQuote(byte[] text, int from) {
        for (int at = from; ; at += Long.BYTES) {
            long word = Words.get(text, at);
            long marks = Words.marks(word, quotes) | Words.marks(word, escapes);
            if (marks != 0) {
                return at + (Long.numberOfTrailingZeros(marks) >> 3);
            }
        }
    }

    private void take(Fields fields) {
        int start = window.position();
        if (check.accepts(fields, window)) {
            System.arraycopy(fields.values(), 0, window.text(), start, fields.end(fields.count() - 1));
            for (int field = 0; field < columnStarts.length; field++) {
                spans[columnStarts[field] + rows] = spanOf(fields, field, start);
            }
            recordStarts[rows++] = start;
        }
        window.advanceTo(fields.next());
        if (fields.next() >= index.indexedUpTo()) {
            restartIndex();
        }
        while (nextSeparator < separators && index.positions()[nextSeparator] < fields.next()) {
            nextSeparator++;
        }
    }

    private static long spanOf(Fields fields, int field, int base) {
        if (field >= fields.count()) {
            return Cells.MISSING;
        }
        return fields.start(field) == fields.end(field) && fields.isQuoted(field)
                ? Cells.QUOTED_EMPTY
                : Cells.span(base + fields.start(field), base + fields.end(field));
    }
}
