package dev.mullion.formats.csv;

import dev.mullion.formats.csv.RecordParser.Backslash;
import dev.mullion.formats.lines.TextWindow;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;

/** Decides whether a record that is not plain becomes a row, is left out or is an error. */
final class RecordCheck {
    /** How much of a file may show what its backslashes mean. */
    private static final int SURVEYED_BYTES = 4 << 20;

    private final CsvPiece piece;
    private final RecordParser parser;

    RecordCheck(CsvPiece piece, RecordParser parser) {
        this.piece = piece;
        this.parser = parser;
    }

    /** The record that the parser just gave, read again in the file's usual way if it was ambiguous. */
    Fields settle(Fields fields, TextWindow window) {
        if (!parser.isAmbiguous()) {
            return fields;
        }
        Set<Backslash> shown = survey();
        if (shown.size() != 1) {
            throw CsvErrors.ambiguousBackslash(piece, window.offset());
        }
        parser.assume(shown.iterator().next());
        return Objects.requireNonNull(parser.peek(window));
    }

    boolean accepts(Fields fields, TextWindow window) {
        long offset = window.offset();
        CsvFormat format = piece.format();
        // Bad quoting that runs over lines would hide the rows on them, so no mode allows it.
        boolean allowed = format.isLenient() && !fields.spansLines();
        switch (fields.fault()) {
            case NONE -> {}
            case TOO_LONG -> throw window.tooLong();
            case UNCLOSED_QUOTE -> {
                if (!allowed) {
                    throw CsvErrors.unclosedQuote(piece, offset, fields.faultyField());
                }
            }
            case TEXT_AFTER_QUOTE -> {
                if (!allowed) {
                    throw CsvErrors.textAfterQuote(piece, offset, fields.faultyField(), fields.spansLines());
                }
            }
        }
        // The next piece starts after the first line break from one byte before its start.
        if (fields.spansLines() && window.offsetOf(fields.lastQuotedBreak()) >= piece.end() - 1) {
            throw CsvErrors.cutInsideQuotes(piece, offset);
        }
        if (fields.count() == 0 || fields.count() == format.columns().size()) {
            return fields.count() > 0;
        }
        return switch (format.mode()) {
            case FAILFAST -> throw CsvErrors.wrongWidth(piece, offset, fields);
            case PERMISSIVE -> true;
            case DROPMALFORMED -> false;
        };
    }

    private Set<Backslash> survey() {
        CsvFormat format = piece.format();
        RecordParser surveyor =
                new RecordParser(format.dialect(), format.columns().size(), format.isLenient());
        Set<Backslash> shown = EnumSet.noneOf(Backslash.class);
        try (TextWindow window = TextWindow.atStart(piece.file())) {
            while (window.offset() < SURVEYED_BYTES && surveyor.next(window) != null) {
                shown.add(surveyor.shown());
            }
        }
        shown.remove(Backslash.UNKNOWN);
        return shown;
    }
}
