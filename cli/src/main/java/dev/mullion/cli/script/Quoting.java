package dev.mullion.cli.script;

/**
 * Follows, a byte at a time, whether a statement is inside a quote or a comment. The SQL lexer cannot do this job: it
 * looks ahead, and so would wait for input that comes only after the answer.
 */
final class Quoting {
    private enum State {
        CODE,
        QUOTE,
        LINE_COMMENT,
        BLOCK_COMMENT
    }

    private State state = State.CODE;
    private int quote;
    private boolean backslashEscapes;
    private int commentDepth;
    private int wordLength;

    /** The last byte, or 0 if it ended a pair such as an escape and so cannot begin another. */
    private int previous;

    boolean inCode() {
        return state == State.CODE;
    }

    boolean inComment() {
        return state == State.LINE_COMMENT || state == State.BLOCK_COMMENT;
    }

    boolean inBlockComment() {
        return state == State.BLOCK_COMMENT;
    }

    void accept(int next) {
        boolean endsPair = switch (state) {
            case CODE -> code(next);
            case QUOTE -> quoted(next);
            case LINE_COMMENT -> lineComment(next);
            case BLOCK_COMMENT -> blockComment(next);
        };
        previous = endsPair ? 0 : next;
        boolean inWord = next == '_' || (next < 0x80 && Character.isLetterOrDigit(next));
        wordLength = inWord ? wordLength + 1 : 0;
    }

    private boolean code(int next) {
        if (next == '\'' || next == '"' || next == '`') {
            boolean raw = wordLength == 1 && (previous == 'r' || previous == 'R');
            state = State.QUOTE;
            quote = next;
            backslashEscapes = next != '`' && !raw;
        } else if (previous == '-' && next == '-') {
            state = State.LINE_COMMENT;
        } else if (previous == '/' && next == '*') {
            state = State.BLOCK_COMMENT;
            commentDepth = 1;
        }
        return state != State.CODE;
    }

    /** A doubled quote needs no case: it closes one string and opens the next. */
    private boolean quoted(int next) {
        if (backslashEscapes && previous == '\\') {
            return true;
        }
        if (next == quote) {
            state = State.CODE;
        }
        return false;
    }

    private boolean lineComment(int next) {
        if (next == '\n' || next == '\r') {
            state = State.CODE;
        }
        return false;
    }

    private boolean blockComment(int next) {
        if (previous == '/' && next == '*') {
            commentDepth++;
            return true;
        }
        if (previous == '*' && next == '/') {
            state = --commentDepth == 0 ? State.CODE : state;
            return true;
        }
        return false;
    }
}
