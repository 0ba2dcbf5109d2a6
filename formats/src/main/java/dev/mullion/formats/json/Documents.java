package dev.mullion.formats.json;

import dev.mullion.formats.lines.Records;
import dev.mullion.formats.lines.TextFile;
import dev.mullion.formats.lines.TextWindow;

/**
 * The values of a file whose line breaks mean nothing, where each element of an outermost array is a record of its own.
 * It only matches brackets, so a large array is never in memory as a whole.
 */
final class Documents extends Records {
    private enum Expecting {
        DOCUMENT,
        FIRST_ELEMENT,
        ELEMENT,
        COMMA
    }

    private final boolean allowsComments;
    private final boolean checksPunctuation;
    private Expecting expecting = Expecting.DOCUMENT;

    Documents(TextFile file, boolean allowsComments, boolean checksPunctuation) {
        super(file, 0, MAX_LENGTH);
        this.allowsComments = allowsComments;
        this.checksPunctuation = checksPunctuation;
    }

    @Override
    public boolean next() {
        while (!window.isAtEnd()) {
            int start = window.position();
            int end = start == window.limit() ? start : endOfItem(text(), start, window.limit());
            if (end == window.limit() && !window.hasEnded()) {
                extend();
                continue;
            }
            boolean isRecord =
                    !PlainScanner.isSpace(text()[start]) && !isComment(text(), start) && accept(text()[start]);
            take(end, end);
            if (isRecord) {
                return true;
            }
        }
        check(expecting == Expecting.DOCUMENT, window.offset() - 1, "the file ends before its array is closed");
        return false;
    }

    /** Takes note of the item that starts with {@code first}, and tells whether it is a record. */
    private boolean accept(byte first) {
        if (expecting == Expecting.DOCUMENT) {
            expecting = first == '[' ? Expecting.FIRST_ELEMENT : Expecting.DOCUMENT;
            return first != '[';
        }
        if (first == ']') {
            check(expecting != Expecting.ELEMENT, window.offset(), "a comma ends the array");
            expecting = Expecting.DOCUMENT;
            return false;
        }
        boolean isComma = first == ',';
        check(
                isComma == (expecting == Expecting.COMMA),
                window.offset(),
                isComma ? "a value is missing before the comma" : "a comma is missing");
        expecting = isComma ? Expecting.ELEMENT : Expecting.COMMA;
        return !isComma;
    }

    /** The end of a space, a comment, a punctuation mark or a value, or {@code limit} if it goes on. */
    private int endOfItem(byte[] text, int start, int limit) {
        byte first = text[start];
        if (isPunctuation(first) || (first == '[' && expecting == Expecting.DOCUMENT)) {
            return start + 1;
        }
        int depth = 0;
        int at = start;
        while (at < limit) {
            byte current = text[at];
            boolean isComment = isComment(text, at);
            if (isComment) {
                at = endOfComment(text, at, limit);
            } else if (current == '"' || current == '\'') {
                at = endOfString(text, at, limit);
            } else {
                depth += current == '{' || current == '[' ? 1 : current == '}' || current == ']' ? -1 : 0;
                at++;
            }
            if (depth <= 0 && (isComment || current == '}' || current == ']' || isPunctuation(text[at]))) {
                return at;
            }
        }
        return limit;
    }

    private static boolean isPunctuation(byte value) {
        return value == ',' || value == ']' || PlainScanner.isSpace(value);
    }

    private boolean isComment(byte[] text, int at) {
        return allowsComments && text[at] == '/' && (text[at + 1] == '/' || text[at + 1] == '*');
    }

    private static int endOfComment(byte[] text, int start, int limit) {
        boolean isBlock = text[start + 1] == '*';
        for (int at = start + (isBlock ? 3 : 2); at < limit; at++) {
            if (isBlock ? text[at] == '/' && text[at - 1] == '*' : TextWindow.isLineBreak(text[at])) {
                return at + 1;
            }
        }
        return limit;
    }

    private static int endOfString(byte[] text, int start, int limit) {
        for (int at = start + 1; at < limit; at += text[at] == '\\' ? 2 : 1) {
            if (text[at] == text[start]) {
                return at + 1;
            }
        }
        return limit;
    }

    private void check(boolean holds, long offset, String otherwise) {
        if (!holds && checksPunctuation) {
            throw new BadJson(BadJson.Fault.SYNTAX, 0, otherwise).in(file, offset);
        }
    }
}
