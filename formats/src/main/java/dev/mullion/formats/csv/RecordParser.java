package dev.mullion.formats.csv;

import dev.mullion.formats.lines.TextWindow;
import org.jspecify.annotations.Nullable;

/** Reads any record, and chooses between its readings where backslashes or line breaks allow more than one. */
final class RecordParser {
    /** For a caller that does not know how many fields a record has. */
    static final int ANY_WIDTH = -1;

    /** What a backslash inside quotes means. */
    enum Backslash {
        ESCAPE,
        TEXT,
        UNKNOWN
    }

    private final Dialect dialect;
    private final int width;
    private final boolean lenient;
    private final Fields escaping;
    private final Fields literal;
    private Backslash habit = Backslash.UNKNOWN;
    private Backslash shown = Backslash.UNKNOWN;
    private boolean ambiguous;

    RecordParser(Dialect dialect, int width, boolean lenient) {
        this.dialect = dialect;
        this.width = width;
        this.lenient = lenient;
        // A record that would be read again as one line is given up early, or each stray quote could cost the whole
        // window.
        int most = !lenient || dialect.lines() != Dialect.Lines.UNSTATED
                ? Integer.MAX_VALUE
                : width == ANY_WIDTH ? Sample.MAX_COLUMNS : width;
        escaping = new Fields(dialect, dialect.escape() == Dialect.EITHER ? '\\' : dialect.escape(), most);
        literal = new Fields(dialect, Dialect.NONE, most);
    }

    /** The record at the window's position, valid until the next call, or null if the window must be refilled first. */
    @Nullable
    Fields peek(TextWindow window) {
        Fields fields = choose(window, dialect.lines() == Dialect.Lines.ONE);
        boolean strayQuote = fields != null && fields.spansLines() && !isSound(fields);
        // A stray quote must not take the following lines with it when its record is dropped.
        return strayQuote && lenient && dialect.lines() == Dialect.Lines.UNSTATED ? choose(window, true) : fields;
    }

    /** Moves past the next record that has fields or a fault, and gives it. Null at the end of the file. */
    @Nullable
    Fields next(TextWindow window) {
        while (!window.isAtEnd()) {
            Fields fields = peek(window);
            if (fields == null) {
                window.refill();
                continue;
            }
            window.advanceTo(fields.next());
            if (fields.count() > 0 || fields.fault() != Fields.Fault.NONE) {
                return fields;
            }
        }
        return null;
    }

    /** Whether the last record can be read both ways, and neither it nor the habit says which is meant. */
    boolean isAmbiguous() {
        return ambiguous;
    }

    /** What the last record shows about its writer. */
    Backslash shown() {
        return shown;
    }

    void assume(Backslash usual) {
        habit = usual;
    }

    boolean isSound(Fields fields) {
        return fields.fault() == Fields.Fault.NONE
                && (width == ANY_WIDTH ? fields.count() <= Sample.MAX_COLUMNS : fields.count() == width);
    }

    private @Nullable Fields choose(TextWindow window, boolean oneLine) {
        ambiguous = false;
        if (!escaping.read(window, oneLine)) {
            return null;
        }
        shown = escaping.didWithoutEscape() ? Backslash.TEXT : Backslash.UNKNOWN;
        if (dialect.escape() != Dialect.EITHER || !escaping.usedEscape()) {
            return escaping;
        }
        if (!literal.read(window, oneLine)) {
            return null;
        }
        if (isSound(escaping) != isSound(literal)) {
            shown = isSound(escaping) ? Backslash.ESCAPE : Backslash.TEXT;
        } else if (!isSound(escaping)) {
            shown = Backslash.UNKNOWN;
            return escaping.fault() == Fields.Fault.NONE ? escaping : literal;
        }
        Backslash meaning = shown == Backslash.UNKNOWN ? habit : shown;
        ambiguous = meaning == Backslash.UNKNOWN;
        return meaning == Backslash.ESCAPE ? escaping : literal;
    }
}
