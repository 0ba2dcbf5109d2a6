package dev.mullion.formats.csv;

import dev.mullion.columns.vector.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The fields of one column of a batch, as spans of the window's text. A span is a start and an end in one long. */
record Cells(byte[] text, long[] spans, int first, int count) {
    /** The span of {@code ""}, which unlike an empty field is NULL only while the null value is empty too. */
    static final long QUOTED_EMPTY = 0;

    static final long MISSING = span(1, 1);

    /** The bytes that a text must have to spare after its last span, which is read by whole words. */
    static final int PADDING = 2 * Long.BYTES;

    /** One value that stands in no window. */
    static Cells of(Bytes value) {
        byte[] padded = Arrays.copyOf(value.toArray(), value.length() + PADDING);
        return new Cells(padded, new long[] {span(0, value.length())}, 0, 1);
    }

    static long span(int start, int end) {
        return (long) start << Integer.SIZE | end;
    }

    static long span(int start, int end, boolean isQuoted) {
        return isQuoted && start == end ? QUOTED_EMPTY : span(start, end);
    }

    int start(int row) {
        return (int) (spans[first + row] >>> Integer.SIZE);
    }

    int end(int row) {
        return (int) spans[first + row];
    }

    Bytes get(int row) {
        return new Bytes(text, start(row), end(row));
    }

    /** Which rows are NULL, or null if none is. */
    boolean @Nullable [] nulls(byte[] nullValue) {
        boolean[] nulls = null;
        for (int row = 0; row < count; row++) {
            int length = end(row) - start(row);
            if ((length == 0 || length == nullValue.length) && isNull(row, nullValue)) {
                nulls = nulls == null ? new boolean[count] : nulls;
                nulls[row] = true;
            }
        }
        return nulls;
    }

    /** As {@link #nulls}, where an empty field that the record has is text. */
    boolean @Nullable [] nullsOfText(byte[] nullValue) {
        boolean[] nulls = nulls(nullValue);
        for (int row = 0; nulls != null && row < count; row++) {
            nulls[row] &= start(row) != end(row) || spans[first + row] == MISSING;
        }
        return nulls;
    }

    private boolean isNull(int row, byte[] nullValue) {
        return start(row) == end(row)
                ? nullValue.length == 0 || spans[first + row] != QUOTED_EMPTY
                : Arrays.equals(text, start(row), end(row), nullValue, 0, nullValue.length);
    }
}
