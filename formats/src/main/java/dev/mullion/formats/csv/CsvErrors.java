package dev.mullion.formats.csv;

import static dev.mullion.formats.lines.TextErrors.MALFORMED;
import static dev.mullion.formats.lines.TextErrors.TO_ALLOW;
import static dev.mullion.formats.lines.TextErrors.TO_DECODE;
import static dev.mullion.formats.lines.TextErrors.UNREADABLE;
import static dev.mullion.formats.lines.TextErrors.shown;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.formats.lines.TextErrors;
import dev.mullion.formats.lines.TextFile;
import java.util.List;

/** The words for all that can be wrong with a CSV file. An offset is that of the record's first byte. */
final class CsvErrors {
    private static final String TO_SKIP_HEADER = "If this line names the columns, set the option header to true. ";

    private CsvErrors() {}

    static MullionException tooWide(TextFile file, int columns, int limit) {
        return Condition.LIMIT_EXCEEDED.error("%s has %d columns, and the limit is %d.", file.name(), columns, limit);
    }

    static MullionException otherHeader(TextFile file, List<String> found, String first, List<String> expected) {
        int column = 0;
        while (column < Math.min(found.size(), expected.size())
                && found.get(column).equalsIgnoreCase(expected.get(column))) {
            column++;
        }
        return UNREADABLE
                .error(
                        "The headers differ in column %d: %s has %s where %s has %s.",
                        column + 1, file.name(), nameAt(found, column), first, nameAt(expected, column))
                .hint("Read files with different columns as separate tables, and join those with UNION ALL.");
    }

    static MullionException badHeader(TextFile file) {
        return MALFORMED
                .error("%s: a quote in the header is not closed, or text follows it.", file.name())
                .hint("If quotes are plain text in this file, set the option quote to ''.");
    }

    static MullionException wrongWidth(CsvPiece piece, long offset, Fields row) {
        int found = row.width();
        String only = found == 1 ? " It is " + shown(new Bytes(row.values(), 0, row.end(0)).toString()) + "." : "";
        int expected = piece.format().columns().size();
        return MALFORMED
                .error(
                        "%s: the row has %d field%s, and the table has %d.%s",
                        place(piece, offset, Math.min(found, expected)), found, found == 1 ? "" : "s", expected, only)
                .hint("Fields end at %s (the option sep). %s"
                        .formatted(shown(piece.format().dialect().delimiter()), TO_ALLOW));
    }

    static MullionException unclosedQuote(CsvPiece piece, long offset, int field) {
        String place = place(piece, offset, field);
        return switch (piece.format().dialect().lines()) {
            case ONE ->
                MALFORMED
                        .error("%s: the quote is not closed on its line.", place)
                        .hint("If values hold line breaks, set the option multiLine to true. " + TO_ALLOW);
            case UNSTATED ->
                MALFORMED.error("%s: the quote is never closed.", place).hint(TO_ALLOW);
            case MANY ->
                MALFORMED
                        .error("%s: the quote is never closed.", place)
                        .hint("If quotes are plain text in this file, set the option quote to ''.");
        };
    }

    static MullionException textAfterQuote(CsvPiece piece, long offset, int field, boolean spansLines) {
        return MALFORMED
                .error(
                        spansLines
                                ? "%s: the quote is not closed on its line, and text follows the next one."
                                : "%s: text follows the closing quote.",
                        place(piece, offset, field))
                .hint("If quotes are plain text in this file, set the option quote to ''. " + TO_ALLOW);
    }

    static MullionException ambiguousBackslash(CsvPiece piece, long offset) {
        return MALFORMED
                .error(
                        "%s: a backslash inside quotes could be an escape or plain text, and the file does not show"
                                + " which.",
                        TextErrors.place(piece.file(), offset))
                .hint("Set the option escape to '\"' if it is plain text, or to '\\\\' if it is an escape.");
    }

    static MullionException cutInsideQuotes(CsvPiece piece, long offset) {
        return MALFORMED
                .error(
                        "%s: a quoted value holds a line break just where the file is divided between threads.",
                        TextErrors.place(piece.file(), offset))
                .hint("Set the option multiLine to true, which reads each file from start to end.");
    }

    static MullionException badValue(CsvPiece piece, long offset, int field, Bytes value) {
        Column column = piece.format().columns().get(field);
        String place = place(piece, offset, field);
        if (column.type() == ScalarType.STRING) {
            return MALFORMED.error("%s: the text is not valid UTF-8.", place).hint(TO_DECODE + " " + TO_ALLOW);
        }
        String type = column.type().sql() + (column.pattern() == null ? "" : " written as " + column.pattern());
        return column.inferred()
                ? MALFORMED
                        .error("%s: %s does not fit the inferred type %s.", place, shown(value), type)
                        .hint("Declare the columns, or set the option inferSchema to true, which looks at every row.")
                : MALFORMED
                        .error("%s: %s is not a valid %s.", place, shown(value), type)
                        .hint(offset == 0 ? TO_SKIP_HEADER + TO_ALLOW : TO_ALLOW);
    }

    static MullionException valueWithoutColumn(CsvPiece piece, long offset, int field, Bytes value) {
        return MALFORMED
                .error(
                        "%s: %s stands in a column that has no name, and was empty when the columns were inferred.",
                        place(piece, offset, field), shown(value))
                .hint("Declare the columns, or set the option inferSchema to true, which looks at every row.");
    }

    private static String place(CsvPiece piece, long offset, int field) {
        List<Column> columns = piece.format().columns();
        return TextErrors.place(piece.file(), offset) + ", column " + (field + 1)
                + (field < columns.size() ? " (" + columns.get(field).name() + ")" : "");
    }

    private static String nameAt(List<String> names, int column) {
        return column < names.size() ? shown(names.get(column)) : "nothing";
    }
}
