package dev.mullion.formats.csv;

import dev.mullion.formats.lines.TextWindow;
import dev.mullion.formats.text.Words;

/**
 * Splits records by the {@link SeparatorIndex} for as long as they are plain: on one line, of the right width, and with
 * nothing to trim, and no other escape than a doubled quote.
 */
final class PlainSplitter {
    private static final int NOT_PLAIN = -1;

    private final boolean applies;
    private final int delimiter;
    private final int quote;
    private final int comment;
    private final long quotes;
    private final long escapes;
    private final boolean trims;

    /** A record shorter than this may be an empty row that is to be skipped. */
    private final int minLength;

    /** Whether a record's own text is no longer needed once it is split. */
    private final boolean mayRewrite;

    /** The starts of the columns in which the present record has doubled quotes. */
    private final int[] doubled;

    private final int unwantedStart;
    private final int[] columnStarts;
    private final int[] wanted;
    private final long[] spans;
    private final int[] recordStarts;
    private final SeparatorIndex index;
    private int cursor;
    private int separators;

    /** The span of a field goes to {@code spans[columnStarts[field] + row]}. Unwanted fields share the last column. */
    PlainSplitter(Dialect dialect, int[] columnStarts, Selection selection, long[] spans, int[] recordStarts) {
        unwantedStart = spans.length - spans.length / (selection.fields().size() + 1);
        mayRewrite = selection.corruptAt() < 0;
        doubled = new int[columnStarts.length];
        delimiter = dialect.delimiter().charAt(0);
        applies = dialect.delimiter().length() == 1 && delimiter < 0x80 && columnStarts.length > 0;
        quote = dialect.quote();
        comment = dialect.comment();
        quotes = Words.repeat(quote);
        escapes = Words.repeat(dialect.escape() == Dialect.EITHER ? '\\' : dialect.escape());
        trims = dialect.trimsLeading() || dialect.trimsTrailing();
        minLength = dialect.skipsEmptyRows() ? columnStarts.length : 0;
        this.columnStarts = columnStarts;
        this.wanted = selection.fields().stream().mapToInt(Integer::intValue).toArray();
        this.spans = spans;
        this.recordStarts = recordStarts;
        index = new SeparatorIndex(delimiter);
    }

    /** Forgets what is known of the text, which has moved, and goes on at {@code position}. */
    void restartAt(int position) {
        index.restartAt(position);
        cursor = 0;
        separators = 0;
    }

    /** Goes on at {@code position}, after a record that was read elsewhere. */
    void skipTo(int position) {
        if (position >= index.indexedUpTo()) {
            restartAt(position);
        }
        while (cursor < separators && index.positions()[cursor] < position) {
            cursor++;
        }
    }

    /**
     * Adds rows from {@code row} on and advances the window, until the batch is full, a record starts at {@code stop}
     * or later, or one is not plain or not whole.
     *
     * @return the number of rows in the batch
     */
    int split(TextWindow window, int stop, int row) {
        byte[] text = window.text();
        int position = window.position();
        while (applies && row < recordStarts.length && position < stop) {
            if ((text[position] & 0xFF) <= ' ' || text[position] == comment) {
                break;
            }
            int end = trims ? NOT_PLAIN : splitUnquoted(text, position, row);
            if (end == NOT_PLAIN) {
                end = splitQuoted(text, position, window.limit(), row);
            }
            if (end == NOT_PLAIN) {
                break;
            }
            recordStarts[row++] = position;
            position = end + 1;
            if (text[end] == '\r' && text[position] == '\n' && cursor < separators) {
                cursor++;
                position++;
            }
        }
        window.advanceTo(position);
        return row;
    }

    /** Checks all separators of a record without quotes, but touches only its wanted fields. Gives its end. */
    private int splitUnquoted(byte[] text, int start, int row) {
        int first = cursor;
        int last = first + columnStarts.length - 1;
        if (last >= separators || text[start] == quote) {
            return NOT_PLAIN;
        }
        int[] positions = index.positions();
        for (int i = first; i < last; i++) {
            int pair = Words.getPair(text, positions[i]);
            if ((pair & 0xFF) != delimiter || pair >>> Byte.SIZE == quote) {
                return NOT_PLAIN;
            }
        }
        int end = positions[last];
        if (!endsRecord(text, start, end)) {
            return NOT_PLAIN;
        }
        for (int field : wanted) {
            int from = field == 0 ? start : positions[first + field - 1] + 1;
            spans[columnStarts[field] + row] = Cells.span(from, positions[first + field]);
        }
        cursor = last + 1;
        return end;
    }

    /** Walks a record whose fields may be quoted, and whose separators may not all be listed yet. Gives its end. */
    private int splitQuoted(byte[] text, int start, int limit, int row) {
        int[] positions = index.positions();
        int next = cursor;
        int at = start;
        int end = start;
        int doubledCount = 0;
        for (int field = 0; field < columnStarts.length; field++) {
            if (field > 0 && text[end] != delimiter) {
                return NOT_PLAIN;
            }
            int closing = text[at] == quote ? endOfPlainQuote(text, at + 1) : 0;
            int firstStop = closing;
            while (closing != 0 && mayRewrite && text[closing] == quote && text[closing + 1] == quote) {
                closing = endOfPlainQuote(text, closing + 2);
            }
            if (closing != firstStop && columnStarts[field] != unwantedStart) {
                doubled[doubledCount++] = columnStarts[field];
            }
            if (closing != 0 && text[closing] != quote) {
                return NOT_PLAIN;
            }
            do {
                if (next == separators) {
                    separators = index.advance(text, limit);
                    cursor = 0;
                    next = 0;
                    if (separators == 0) {
                        return NOT_PLAIN;
                    }
                }
                end = positions[next++];
            } while (end < closing);
            long span = Cells.span(at, end);
            if (closing != 0) {
                if (end != closing + 1) {
                    return NOT_PLAIN;
                }
                span = closing == at + 1 ? Cells.QUOTED_EMPTY : Cells.span(at + 1, closing);
            } else if (trims && end > at && (text[at] == ' ' || text[end - 1] == ' ')) {
                return NOT_PLAIN;
            }
            spans[columnStarts[field] + row] = span;
            at = end + 1;
        }
        if (!endsRecord(text, start, end)) {
            return NOT_PLAIN;
        }
        for (int i = 0; i < doubledCount; i++) {
            undouble(text, doubled[i] + row);
        }
        cursor = next;
        return end;
    }

    private void undouble(byte[] text, int cell) {
        Cells cells = new Cells(text, spans, cell, 1);
        int start = cells.start(0);
        int end = cells.end(0);
        int out = start;
        for (int at = start; at < end; at += text[at] == quote ? 2 : 1) {
            text[out++] = text[at];
        }
        spans[cell] = Cells.span(start, out);
    }

    private boolean endsRecord(byte[] text, int start, int end) {
        return TextWindow.isLineBreak(text[end]) && end - start >= minLength;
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
}
