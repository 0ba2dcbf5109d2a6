package dev.mullion.planner.parser;

import static dev.mullion.planner.parser.ParseConditions.INVALID_IDENTIFIER;
import static dev.mullion.planner.parser.ParseConditions.PARSE_EMPTY_STATEMENT;
import static dev.mullion.planner.parser.ParseConditions.PARSE_SYNTAX_ERROR;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Spelling;
import java.util.List;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;

/** Says in a line why the grammar refused a text. */
final class SyntaxErrors {
    private static final List<String> STATEMENTS = List.of(
            "SELECT", "WITH", "VALUES", "CREATE", "DROP", "INSERT", "SHOW", "EXPLAIN", "DESCRIBE", "SET", "RESET");
    private static final int LONGEST_QUOTE = 40;
    private static final int MOST_CHOICES = 4;

    private final Source source;
    private final Tokens tokens;

    SyntaxErrors(Source source, Tokens tokens) {
        this.source = source;
        this.tokens = tokens;
    }

    MullionException explain(RecognitionException failure) {
        Token token = tokens.furthest();
        MullionException unsupported = UnsupportedSyntax.near(token, tokens, source);
        if (unsupported != null) {
            return unsupported;
        }
        if (token.getType() == Token.EOF) {
            return endsEarly(failure);
        }
        MullionException error = token.getType() == SqlLexer.STRAY
                ? stray(token)
                : isInsideName(token)
                        ? INVALID_IDENTIFIER.error("A name that holds a hyphen needs backquotes, as in `a-b`.")
                        : PARSE_SYNTAX_ERROR.error("Did not expect %s here.%s", quote(token), expected(failure));
        if (token.getTokenIndex() == 0 && token.getType() == SqlLexer.WORD) {
            error.hint("Did you mean "
                    + Spelling.closest(token.getText(), STATEMENTS).getFirst() + "?");
        }
        return error.at(source.at(token));
    }

    private MullionException endsEarly(RecognitionException failure) {
        int index = tokens.furthest().getTokenIndex();
        if (index == 0) {
            return PARSE_EMPTY_STATEMENT.error("The statement is empty.");
        }
        Token last = tokens.get(index - 1);
        return PARSE_SYNTAX_ERROR
                .error("The statement ends too soon, after %s.%s", quote(last), expected(failure))
                .at(source.at(last));
    }

    private static MullionException stray(Token token) {
        int character = token.getText().codePointAt(0);
        if (character == '\'' || character == '"' || character == '`') {
            return PARSE_SYNTAX_ERROR.error("This %c is never closed.", character);
        }
        return Character.isLetter(character)
                ? INVALID_IDENTIFIER.error("A name with letters outside ASCII needs backquotes, as in `%c`.", character)
                : PARSE_SYNTAX_ERROR.error("The character %c (U+%04X) has no meaning in SQL.", character, character);
    }

    private boolean isInsideName(Token token) {
        int index = token.getTokenIndex();
        if (token.getType() != SqlLexer.DASH || index == 0) {
            return false;
        }
        Token before = tokens.get(index - 1);
        return before.getStopIndex() + 1 == token.getStartIndex()
                && Character.isLetter(before.getText().charAt(0));
    }

    /** What would have been valid, if the grammar failed on the first token of a choice and so knows it. */
    private String expected(RecognitionException failure) {
        boolean known = failure instanceof InputMismatchException
                || (failure instanceof NoViableAltException choice
                        && choice.getStartToken() == choice.getOffendingToken());
        if (!known || failure.getOffendingToken() != tokens.furthest()) {
            return "";
        }
        IntervalSet types = failure.getExpectedTokens();
        if (types.contains(SqlLexer.WORD)) {
            return types.contains(SqlLexer.NUMBER) ? " Expected an expression." : " Expected a name.";
        }
        List<String> choices =
                types.toList().stream().map(SyntaxErrors::describe).toList();
        return choices.size() > MOST_CHOICES || types.contains(Token.EOF)
                ? ""
                : " Expected " + String.join(" or ", choices) + ".";
    }

    private static String describe(int type) {
        return switch (type) {
            case SqlLexer.STRING -> "a string";
            case SqlLexer.NUMBER -> "a number";
            case SqlLexer.UNIT -> "a unit such as DAY";
            default -> SqlLexer.VOCABULARY.getDisplayName(type);
        };
    }

    private String quote(Token token) {
        String line = source.at(token).shown().lines().findFirst().orElse("");
        String shown = line.length() > LONGEST_QUOTE ? line.substring(0, LONGEST_QUOTE) + "..." : line;
        return token.getType() == SqlLexer.STRING ? shown : "'" + shown + "'";
    }
}
