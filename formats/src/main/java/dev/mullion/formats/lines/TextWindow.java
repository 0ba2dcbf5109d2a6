package dev.mullion.formats.lines;

import dev.mullion.columns.error.MullionException;
import dev.mullion.formats.SizeLimit;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * The part of a file that is in memory: {@code text[position, limit)} is unread. The file always appears to end with a
 * line feed, and one more stands at {@code limit}, so that a search for the end of a line needs no other bound.
 */
public final class TextWindow implements AutoCloseable {
    /** The most bytes in a record, with its line break, unless a format allows more. */
    public static final SizeLimit MAX_RECORD = new SizeLimit(16 << 20, 16);

    /** Small enough to stay in the processor's cache between being read, split and converted. */
    public static final int USUAL_SIZE = 256 << 10;

    /** Text never starts at index 0, which leaves that index free as a marker. */
    private static final int FIRST = 8;

    /** Room for reading whole blocks of words past the limit. */
    private static final int PADDING = 128;

    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private final TextFile file;
    private final InputStream stream;
    private final SizeLimit recordLimit;
    private final int maxRecord;
    private byte[] text;
    private int position = FIRST;
    private int limit = FIRST;
    private long offsetOfIndexZero;
    private boolean ended;

    /** Starts at {@code start} if a line is known to begin there, or else at the first line that begins there or later. */
    public TextWindow(TextFile file, long start, boolean startsLine, int size) {
        this(file, start, startsLine, size, MAX_RECORD);
    }

    public TextWindow(TextFile file, long start, boolean startsLine, int size, SizeLimit recordLimit) {
        this.recordLimit = recordLimit;
        maxRecord = (int) recordLimit.bytes();
        this.file = file;
        long from = startsLine ? start : start - 1;
        offsetOfIndexZero = from - FIRST;
        long needed = file.isSeekable() ? file.length() - from + 1 : size;
        text = new byte
                [FIRST + Math.clamp(needed, BYTE_ORDER_MARK.length, Math.max(size, BYTE_ORDER_MARK.length)) + PADDING];
        try {
            stream = file.open(from);
        } catch (IOException e) {
            throw TextErrors.unreadable(file, e);
        }
        try {
            refill();
            if (!startsLine) {
                skipLine();
            } else if (start == 0 && Arrays.equals(text, FIRST, FIRST + 3, BYTE_ORDER_MARK, 0, 3)) {
                position += BYTE_ORDER_MARK.length;
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** The start of a file, for reading a few records. */
    public static TextWindow atStart(TextFile file) {
        return at(file, 0);
    }

    /** The same from an offset where a line starts. */
    public static TextWindow at(TextFile file, long start) {
        return new TextWindow(file, start, true, 8 << 10);
    }

    public static boolean isLineBreak(byte value) {
        return value == '\n' || value == '\r';
    }

    public byte[] text() {
        return text;
    }

    public int position() {
        return position;
    }

    public int limit() {
        return limit;
    }

    public void advanceTo(int index) {
        position = index;
    }

    public long offsetOf(int index) {
        return offsetOfIndexZero + index;
    }

    /** The index of the file's {@code offset}, kept within the window. */
    public int indexOf(long offset) {
        return offset >= offsetOf(limit) ? limit : (int) Math.max(0, offset - offsetOfIndexZero);
    }

    /** Where the unread text starts in the file. */
    public long offset() {
        return offsetOf(position);
    }

    /** Whether the window holds the end of the file. */
    public boolean hasEnded() {
        return ended;
    }

    public boolean isAtEnd() {
        return ended && position == limit;
    }

    /** Whether a refill can show more of the record at the position. */
    public boolean canExtend() {
        return !ended && limit - position < maxRecord;
    }

    /** The error for a record at the position that cannot be extended. */
    public MullionException tooLong() {
        return TextErrors.tooLong(file, offset(), recordLimit);
    }

    public boolean isMostlyRead() {
        return !ended && limit - position < capacity() / 2;
    }

    /** Moves the unread text to the front and reads on, into a larger array if the unread text fills this one. */
    public void refill() {
        int unread = limit - position;
        byte[] target = unread < capacity() ? text : new byte[FIRST + Math.min(2 * unread, maxRecord) + PADDING];
        System.arraycopy(text, position, target, FIRST, unread);
        text = target;
        offsetOfIndexZero += position - FIRST;
        position = FIRST;
        limit = FIRST + unread;
        int room = capacity() - unread;
        try {
            int count = stream.readNBytes(text, limit, room);
            limit += count;
            ended = count < room;
        } catch (IOException e) {
            throw TextErrors.unreadable(file, e);
        }
        if (ended) {
            text[limit++] = '\n';
        }
        text[limit] = '\n';
    }

    @Override
    public void close() {
        try {
            stream.close();
        } catch (IOException e) {
            throw TextErrors.unreadable(file, e);
        }
    }

    private int capacity() {
        return text.length - FIRST - PADDING;
    }

    private void skipLine() {
        for (long skipped = 0; skipped <= maxRecord; skipped++) {
            if (position == limit) {
                refill();
            }
            if (isLineBreak(text[position++])) {
                return;
            }
        }
        throw tooLong();
    }
}
