package dev.mullion.formats.csv;

import dev.mullion.formats.lines.TextWindow;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** One reading of one record, byte by byte: its values without their quotes, and whatever was odd about it. */
final class Fields {
    enum Fault {
        NONE,
        TEXT_AFTER_QUOTE,
        UNCLOSED_QUOTE,
        TOO_LONG
    }

    private final Dialect dialect;
    private final byte[] delimiter;
    private final int escape;
    private final int mostOverLines;

    private byte[] values = new byte[256];
    private int[] ends = new int[16];
    private boolean[] quoted = new boolean[16];
    private int length;
    private int count;

    /** The fields after those that are kept. */
    private int surplus;

    private int next;
    private Fault fault = Fault.NONE;
    private int faultyField;
    private int lastQuotedBreak;
    private boolean usedEscape;
    private boolean didWithoutEscape;

    /** Where a text that is one record ends, or -1 in a file. */
    private int onlyEnd = -1;

    private boolean alwaysDoubles;

    Fields(Dialect dialect, int escape) {
        this(dialect, escape, Integer.MAX_VALUE);
    }

    /** @param mostOverLines a record that spans lines is not read on once it has more fields than this */
    Fields(Dialect dialect, int escape, int mostOverLines) {
        this.mostOverLines = mostOverLines;
        this.dialect = dialect;
        this.delimiter = dialect.delimiter().getBytes(StandardCharsets.UTF_8);
        this.escape = escape == dialect.quote() ? Dialect.NONE : escape;
    }

    /**
     * Reads the record at the window's position and leaves the window as it is. A blank line or a comment has no
     * fields.
     *
     * @return false if the window must be refilled first
     */
    boolean read(TextWindow window, boolean oneLine) {
        reset();
        byte[] text = window.text();
        int limit = window.limit();
        int at = endOfIgnoredLine(text, window.position());
        if (at < 0) {
            at = readField(text, window.position(), limit, oneLine);
            while (!TextWindow.isLineBreak(text[at]) && !(count > mostOverLines && spansLines())) {
                dropSurplus();
                at = readField(text, at + delimiter.length, limit, oneLine);
            }
        }
        if (at == limit && window.canExtend()) {
            return false;
        }
        if (at == limit && !(fault != Fault.NONE && spansLines())) {
            fault = Fault.TOO_LONG;
        }
        next = Math.min(at + 1, limit);
        return true;
    }

    /**
     * Reads a text that is one record, with a line feed at {@code end}. As in Spark's functions, other line breaks are
     * plain text, and a doubled quote stands for one only if the quote is the escape.
     */
    void readAlone(byte[] text, int end) {
        reset();
        onlyEnd = end;
        int at = readField(text, 0, end, false);
        while (at < end) {
            dropSurplus();
            at = readField(text, at + delimiter.length, end, false);
        }
    }

    /** As {@link #readAlone}, but a doubled quote stands for one, as in a file. */
    void readMessage(byte[] text, int end) {
        alwaysDoubles = true;
        readAlone(text, end);
    }

    /** How many fields are kept, which is all of them unless no table has so many. */
    int count() {
        return count;
    }

    /** How many fields the record has. */
    int width() {
        return count + surplus;
    }

    /** All the values, end to end. */
    byte[] values() {
        return values;
    }

    int start(int field) {
        return field == 0 ? 0 : ends[field - 1];
    }

    int end(int field) {
        return ends[field];
    }

    boolean isQuoted(int field) {
        return quoted[field];
    }

    /** The index in the window after the record. */
    int next() {
        return next;
    }

    Fault fault() {
        return fault;
    }

    int faultyField() {
        return faultyField;
    }

    /** The index in the window of the last line break inside quotes, or -1. */
    int lastQuotedBreak() {
        return lastQuotedBreak;
    }

    boolean spansLines() {
        return lastQuotedBreak >= 0;
    }

    /** Whether the escape character stood before a quote or before itself. */
    boolean usedEscape() {
        return usedEscape;
    }

    /** Whether quotes held a doubled quote or a lone escape character, which a writer that escapes never leaves. */
    boolean didWithoutEscape() {
        return didWithoutEscape;
    }

    /** No table is so wide, and a line of nothing but delimiters must not fill the heap. */
    private void dropSurplus() {
        if (count > Sample.MAX_COLUMNS + 1) {
            length = start(--count);
            surplus++;
        }
    }

    private void reset() {
        length = 0;
        count = 0;
        surplus = 0;
        fault = Fault.NONE;
        lastQuotedBreak = -1;
        usedEscape = false;
        didWithoutEscape = false;
    }

    /** The index of the line break if the line is blank or a comment, or else -1. */
    private int endOfIgnoredLine(byte[] text, int start) {
        boolean comment = text[start] == dialect.comment();
        int at = start;
        while (!TextWindow.isLineBreak(text[at])) {
            if (comment || isSpace(text[at])) {
                at++;
            } else if (dialect.skipsEmptyRows() && isDelimiter(text, at)) {
                at += delimiter.length;
            } else {
                return -1;
            }
        }
        return at;
    }

    /** Gives the index of the delimiter or line break after the field. */
    private int readField(byte[] text, int start, int limit, boolean oneLine) {
        int first = dialect.trimsLeading() ? skipSpaces(text, start) : start;
        boolean isQuoted = text[first] == dialect.quote();
        int after = isQuoted ? readQuoted(text, first, limit, oneLine) : readPlain(text, first, first);
        if (count == ends.length) {
            ends = Arrays.copyOf(ends, 2 * count);
            quoted = Arrays.copyOf(quoted, 2 * count);
        }
        quoted[count] = isQuoted;
        ends[count++] = length;
        return after;
    }

    /** Takes the text from {@code start} to the first separator at or after {@code from} as it stands. */
    private int readPlain(byte[] text, int start, int from) {
        int after = from;
        while (!isSeparator(text, after)) {
            after++;
        }
        int end = after;
        while (dialect.trimsTrailing() && end > start && isSpace(text[end - 1])) {
            end--;
        }
        append(text, start, end);
        return after;
    }

    private int readQuoted(byte[] text, int opening, int limit, boolean oneLine) {
        int quote = dialect.quote();
        boolean doubles = onlyEnd < 0 || alwaysDoubles || dialect.escape() == quote;
        int valueStart = length;
        int copied = opening + 1;
        for (int at = copied; ; at++) {
            byte current = text[at];
            if (TextWindow.isLineBreak(current)) {
                if (oneLine || at == limit) {
                    append(text, copied, at);
                    note(Fault.UNCLOSED_QUOTE);
                    return at;
                }
                lastQuotedBreak = at;
            } else if (((doubles && current == quote) || current == escape)
                    && (text[at + 1] == quote || text[at + 1] == current)) {
                usedEscape |= current == escape;
                didWithoutEscape |= current == quote;
                append(text, copied, at);
                copied = ++at;
            } else if (current == escape) {
                didWithoutEscape = true;
            } else if (current == quote) {
                int after = skipSpaces(text, at + 1);
                if (isSeparator(text, after)) {
                    append(text, copied, at);
                    return after;
                }
                note(Fault.TEXT_AFTER_QUOTE);
                length = valueStart;
                return readPlain(text, opening, after);
            }
        }
    }

    private void note(Fault found) {
        if (fault == Fault.NONE) {
            fault = found;
            faultyField = count;
        }
    }

    private void append(byte[] text, int start, int end) {
        if (end - start > values.length - length) {
            values = Arrays.copyOf(values, 2 * (length + end - start));
        }
        System.arraycopy(text, start, values, length, end - start);
        length += end - start;
    }

    private int skipSpaces(byte[] text, int at) {
        while (isSpace(text[at]) && !isSeparator(text, at)) {
            at++;
        }
        return at;
    }

    private boolean isSeparator(byte[] text, int at) {
        return (TextWindow.isLineBreak(text[at]) && at >= onlyEnd) || isDelimiter(text, at);
    }

    /** A delimiter holds no line break, so the one at the window's limit ends the comparison. */
    private boolean isDelimiter(byte[] text, int at) {
        if (text[at] != delimiter[0]) {
            return false;
        }
        for (int i = 1; i < delimiter.length; i++) {
            if (text[at + i] != delimiter[i]) {
                return false;
            }
        }
        return true;
    }

    private static boolean isSpace(byte value) {
        return value == ' ' || value == '\t';
    }
}
