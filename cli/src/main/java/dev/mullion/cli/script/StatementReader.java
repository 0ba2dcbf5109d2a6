package dev.mullion.cli.script;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.planner.parser.SqlParser;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;

/** Cuts UTF-8 text into statements at its semicolons, and gives each without waiting for the byte after it. */
public final class StatementReader {
    private static final int MAX_STATEMENT_MB = SqlParser.MAX_LENGTH >> 20;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private final InputStream input;
    private final boolean loneSemicolonAlwaysEnds;
    private int line = 1;
    private int column = 1;

    private Quoting quoting = new Quoting();
    private StatementSet set = new StatementSet();
    private Place start = Place.START;
    private byte[] bytes = new byte[1024];
    private int length;
    private boolean lacksSemicolon;

    /** With {@code loneSemicolonAlwaysEnds}, a line holding only a semicolon also ends an open quote or comment. */
    public StatementReader(InputStream input, boolean loneSemicolonAlwaysEnds) {
        this.input = new BufferedInputStream(input);
        this.loneSemicolonAlwaysEnds = loneSemicolonAlwaysEnds;
    }

    /** Whether the text stops before the semicolon of its last statement. */
    public static boolean endsInside(String text) {
        StatementReader reader =
                new StatementReader(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)), false);
        try {
            while (reader.next().isPresent()) {
                if (reader.lacksSemicolon) {
                    return true;
                }
            }
        } catch (IOException | MullionException tooLong) {
            // Running it gives the error.
        }
        return false;
    }

    /** The next statement that is more than blanks and comments. The last one needs no semicolon. */
    public Optional<ScriptStatement> next() throws IOException {
        for (int next = input.read(); next >= 0; next = input.read()) {
            if (length == 0) {
                start = new Place(line, column);
            }
            advance(next);
            if (!(quoting.inCode() && set.endsWith(next)) && !(next == '\n' && removeLoneSemicolon())) {
                append(next);
            } else if (length > 0) {
                return Optional.of(finish());
            }
        }
        if (isLeadingLineComment()) {
            length = 0;
        }
        lacksSemicolon = true;
        return length == 0 ? Optional.empty() : Optional.of(finish());
    }

    private void advance(int next) {
        if (next == '\n') {
            line++;
            column = 1;
        } else if ((next & 0xC0) != 0x80) {
            column++;
        }
    }

    private void append(int next) {
        if (length == 0 && next <= ' ') {
            return;
        }
        if (next == '\n' && bytes[length - 1] == '\r') {
            length--;
        }
        makeRoom();
        bytes[length++] = (byte) next;
        boolean wasInComment = quoting.inComment();
        quoting.accept(next);
        if (wasInComment && quoting.inCode() && startsWithComment()) {
            length = 0;
        } else if (start.equals(Place.START) && Arrays.equals(bytes, 0, length, BYTE_ORDER_MARK, 0, 3)) {
            length = 0;
            column = 1;
        }
    }

    private void makeRoom() {
        if (length == MAX_STATEMENT_MB << 20) {
            throw Condition.LIMIT_EXCEEDED
                    .error("The statement at line %d is longer than %d MB.", start.line(), MAX_STATEMENT_MB)
                    .hint("If this is a data file, read it with SELECT * FROM 'path'.");
        }
        if (length == bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * length);
        }
    }

    private boolean startsWithComment() {
        return length >= 2 && ((bytes[0] == '-' && bytes[1] == '-') || (bytes[0] == '/' && bytes[1] == '*'));
    }

    private boolean isLeadingLineComment() {
        return startsWithComment() && !quoting.inBlockComment();
    }

    private boolean removeLoneSemicolon() {
        if (!loneSemicolonAlwaysEnds) {
            return false;
        }
        int semicolon = lastVisibleBefore(length);
        if (semicolon < 0 || bytes[semicolon] != ';') {
            return false;
        }
        int newline = lastVisibleBefore(semicolon);
        if (newline < 0 || bytes[newline] != '\n') {
            return false;
        }
        length = newline;
        return true;
    }

    /** The index of the last byte before {@code end} that is no blank within a line, or -1. */
    private int lastVisibleBefore(int end) {
        int index = end - 1;
        while (index >= 0 && (bytes[index] == ' ' || bytes[index] == '\t' || bytes[index] == '\r')) {
            index--;
        }
        return index;
    }

    private ScriptStatement finish() {
        ScriptStatement statement = new ScriptStatement(Arrays.copyOf(bytes, length), start);
        length = 0;
        quoting = new Quoting();
        set = new StatementSet();
        return statement;
    }
}
