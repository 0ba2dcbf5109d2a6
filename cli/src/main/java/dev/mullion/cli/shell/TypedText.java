package dev.mullion.cli.shell;

import dev.mullion.cli.script.ShellWord;
import dev.mullion.cli.script.StatementReader;
import java.util.List;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells the editor whether Enter ends what has been typed, and which word Tab completes. */
final class TypedText implements Parser {
    @Override
    public ParsedLine parse(String text, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE && ShellWord.of(text).isEmpty() && StatementReader.endsInside(text)) {
            throw new EOFError(-1, -1, "The statement has no semicolon yet.");
        }
        int start = cursor;
        while (start > 0 && isInName(text.charAt(start - 1))) {
            start--;
        }
        int quote = cursor;
        while (quote > 0 && text.charAt(quote - 1) != '\'' && !Character.isWhitespace(text.charAt(quote - 1))) {
            quote--;
        }
        boolean isPath =
                text.substring(0, quote).chars().filter(next -> next == '\'').count() % 2 == 1
                        && text.charAt(quote - 1) == '\'';
        return new Word(text, cursor, text.substring(isPath ? quote : start, cursor), isPath);
    }

    @Override
    public boolean isEscapeChar(char next) {
        return false;
    }

    private static boolean isInName(char next) {
        return Character.isLetterOrDigit(next) || next == '_';
    }

    /**
     * The start of a name before the cursor.
     *
     * @param isPath whether it opens a string
     */
    record Word(String line, int cursor, String word, boolean isPath) implements CompletingParsedLine {
        /** All that stands before the word. */
        String before() {
            return line.substring(0, cursor - word.length());
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }
    }
}
