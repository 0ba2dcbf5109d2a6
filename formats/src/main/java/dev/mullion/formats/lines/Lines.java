package dev.mullion.formats.lines;

import dev.mullion.formats.text.Words;

/** The lines that start in a stretch of a file. They end with LF, CRLF or CR. */
final class Lines extends Records {
    private static final long LINE_FEEDS = Words.repeat('\n');

    private final long to;
    private boolean afterReturn;

    Lines(TextFile file, long from, long to) {
        super(file, from);
        this.to = to;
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
        for (int at = start; ; at += Long.BYTES) {
            for (long marks = Words.marks(Words.get(text, at), LINE_FEEDS); marks != 0; marks &= marks - 1) {
                int index = at + (Long.numberOfTrailingZeros(marks) >>> 3);
                if (TextWindow.isLineBreak(text[index])) {
                    return index;
                }
            }
        }
    }
}
