package dev.mullion.columns.error;

import java.io.Serializable;

/** The characters {@code [start, end)} of a statement's text. */
public record Position(String text, int start, int end) implements Serializable {
    private static final int CONTEXT = 60;

    /** The line, from 1. */
    public int line() {
        return 1 + (int) text.chars().limit(start).filter(c -> c == '\n').count();
    }

    /** The column, from 1. */
    public int column() {
        return 1 + text.codePointCount(lineStart(), start);
    }

    /** Three lines: where the place is, the text around it, and a mark under it. */
    String describe() {
        return new Position(Passwords.masked(text), start, end).excerpt();
    }

    /** The characters at this place, for a message, with stars for those of a password. */
    public String shown() {
        return Passwords.masked(text).substring(start, end);
    }

    private String excerpt() {
        int newline = text.indexOf('\n', start);
        int lineEnd = newline < 0 ? text.length() : newline;
        int from = Math.max(lineStart(), start - CONTEXT);
        int to = Math.min(lineEnd, start + CONTEXT);
        String before = (from > lineStart() ? "..." : "") + text.substring(from, start);
        String shown = before + text.substring(start, to) + (to < lineEnd ? "..." : "");
        int marked = DisplayWidth.of(text.substring(start, Math.max(start, Math.min(end, to))));
        return "At line " + line() + ", column " + column() + ":\n  "
                + shown.replaceAll("\\p{Cntrl}", " ").stripTrailing() + "\n  "
                + " ".repeat(DisplayWidth.of(before)) + "^".repeat(Math.max(1, marked));
    }

    private int lineStart() {
        return text.lastIndexOf('\n', start - 1) + 1;
    }
}
