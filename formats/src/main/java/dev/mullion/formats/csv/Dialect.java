package dev.mullion.formats.csv;

import java.io.Serializable;

/**
 * How a file's text divides into records and fields. Quote, escape and comment are ASCII characters, or {@link #NONE}.
 *
 * @param escape what may stand before a quote inside quotes, or {@link #EITHER}; a doubled quote is always understood
 * @param skipsEmptyRows whether a line of nothing but delimiters, a spreadsheet's empty row, counts as blank
 */
record Dialect(
        String delimiter,
        int quote,
        int escape,
        int comment,
        Lines lines,
        boolean trimsLeading,
        boolean trimsTrailing,
        boolean skipsEmptyRows)
        implements Serializable {
    /** Equal to no byte. */
    static final int NONE = 0x100;

    /** A backslash is an escape in some files and plain text in others, and each record shows which. */
    static final int EITHER = 0x101;

    /** Whether a quoted value may hold a line break: the option multiLine. */
    enum Lines {
        ONE,
        MANY,
        UNSTATED
    }

    Dialect withDelimiter(String other) {
        return new Dialect(other, quote, escape, comment, lines, trimsLeading, trimsTrailing, skipsEmptyRows);
    }

    Dialect skippingEmptyRows(boolean skips) {
        return new Dialect(delimiter, quote, escape, comment, lines, trimsLeading, trimsTrailing, skips);
    }

    Dialect trimming() {
        return new Dialect(delimiter, quote, escape, comment, lines, true, true, skipsEmptyRows);
    }
}
