package dev.mullion.cli.script;

import java.util.List;

/** Follows, a byte at a time, whether a statement is a statement set, whose inner semicolons do not end it. */
final class StatementSet {
    private static final List<String> LEADING_WORDS =
            List.of("BEGIN", "EXECUTE", "EXPLAIN", "EXTENDED", "FORMATTED", "ANALYZE");
    private static final int LONGEST_KEYWORD = 9;

    private enum State {
        OPENING,
        AFTER_STATEMENT,
        /** After a semicolon of the set, where END can stand. */
        BETWEEN_INSERTS,
        IN_INSERT,
        /** No set, or one that has had its END. */
        CLOSED
    }

    private final StringBuilder word = new StringBuilder();
    private State state = State.OPENING;

    /** Takes a byte that is in no quote and no comment, and tells whether it is a semicolon that ends the statement. */
    boolean endsWith(int next) {
        if (state != State.CLOSED && (next == '_' || (next < 0x80 && Character.isLetterOrDigit(next)))) {
            if (word.length() <= LONGEST_KEYWORD) {
                word.append((char) Character.toUpperCase(next));
            }
            return false;
        }
        if (!word.isEmpty()) {
            state = after(word.toString());
            word.setLength(0);
        }
        if (next == ';' && (state == State.IN_INSERT || state == State.BETWEEN_INSERTS)) {
            state = State.BETWEEN_INSERTS;
            return false;
        }
        return next == ';';
    }

    private State after(String last) {
        return switch (state) {
            case OPENING ->
                last.equals("STATEMENT")
                        ? State.AFTER_STATEMENT
                        : LEADING_WORDS.contains(last) ? State.OPENING : State.CLOSED;
            case AFTER_STATEMENT -> last.equals("SET") ? State.BETWEEN_INSERTS : State.CLOSED;
            case BETWEEN_INSERTS ->
                switch (last) {
                    case "END" -> State.CLOSED;
                    case "BEGIN" -> State.BETWEEN_INSERTS;
                    default -> State.IN_INSERT;
                };
            case IN_INSERT, CLOSED -> state;
        };
    }
}
