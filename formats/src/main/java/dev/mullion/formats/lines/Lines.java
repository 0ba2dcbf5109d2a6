package dev.mullion.formats.lines;

import dev.mullion.formats.SizeLimit;
import dev.mullion.formats.text.Words;

/** The lines that start in a stretch of a file. They end with LF, CRLF or CR. */
final class Lines extends Records {
    private static final long ABOVE_RETURN = Words.repeat('\r' + 1);

    private final long to;
    private boolean afterReturn;

    Lines(TextFile file, long from, long to, SizeLimit limit) {
        super(file, from, limit);
        // The first line is the first stretch's, even if a byte order mark fills that.
        this.to = from == 0 ? Math.max(to, window.offset() + 1) : to;
        afterReturn = from > 0 && text()[window.position() - 1] == '\r';
    }

    @Override
    public boolean next() {
        while (!window.isAtEnd()) {
            int start = window.position();
            int end = endOfLine(text(), start);
            if (end == window.limit()) {
                if (window.offset() >= to) {
                    return false;
                }
                extend();
                continue;
            }
            boolean endsPair = afterReturn && end == start && text()[end] == '\n';
            afterReturn = text()[end] == '\r';
            take(end, end + 1);
            if (!endsPair) {
                // The window adds a line feed to the file's own text.
                return offset() < to && !(end == start && window.isAtEnd());
            }
        }
        return false;
    }

    private static int endOfLine(byte[] text, int start) {
        int at = start;
        while (true) {
            long first = controls(Words.get(text, at));
            long second = controls(Words.get(text, at + Long.BYTES));
            if ((first | second) == 0) {
                at += 2 * Long.BYTES;
                continue;
            }
            at += first != 0
                    ? Long.numberOfTrailingZeros(first) >>> 3
                    : Long.BYTES + (Long.numberOfTrailingZeros(second) >>> 3);
            if (TextWindow.isLineBreak(text[at])) {
                return at;
            }
            at++;
        }
    }

    /** The lowest bit that is set belongs to the first byte that is no greater than a carriage return. */
    private static long controls(long word) {
        return (word - ABOVE_RETURN) & ~word & Words.HIGH_BITS;
    }
}
