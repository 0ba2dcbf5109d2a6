package dev.mullion.planner.parser;

import static dev.mullion.planner.parser.ParseConditions.PARSE_SYNTAX_ERROR;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Position;
import dev.mullion.columns.type.Backquotes;
import dev.mullion.planner.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/**
 * Replaces each {@code IDENTIFIER('a.b')} by quoted names and dots, so that it serves wherever a name does. The text
 * is made of strings and parameters, joined by {@code ||} or {@code concat}, and can never be more than a name.
 */
final class IdentifierClauses {
    private static final Condition NOT_A_CONSTANT_STRING = new Condition("NOT_A_CONSTANT_STRING.NOT_CONSTANT", "42601");

    private final List<CommonToken> tokens;
    private final Source source;
    private int next;

    IdentifierClauses(List<CommonToken> tokens, Source source) {
        this.tokens = tokens;
        this.source = source;
    }

    List<CommonToken> replaced() {
        List<CommonToken> result = new ArrayList<>(tokens.size());
        while (next < tokens.size()) {
            CommonToken first = tokens.get(next);
            if (takeCall("IDENTIFIER")) {
                String text = joined();
                addName(text, first, expect(SqlLexer.CLOSE), result);
            } else {
                result.add(first);
                next++;
            }
        }
        return result;
    }

    private void addName(String text, Token first, Token last, List<CommonToken> result) {
        for (String part : parts(text, source.span(first, last))) {
            result.add(token(SqlLexer.QUOTED, Backquotes.around(part), first, last));
            result.add(token(SqlLexer.DOT, ".", first, last));
        }
        result.removeLast();
    }

    private static List<String> parts(String text, Position position) {
        try {
            return SqlParser.parseName(text);
        } catch (MullionException invalid) {
            throw PARSE_SYNTAX_ERROR
                    .error("The text of IDENTIFIER is not a name: %s", text)
                    .at(position)
                    .hint("A name with spaces or signs needs backquotes within the text.");
        }
    }

    private static CommonToken token(int type, String text, Token first, Token last) {
        CommonToken token = new CommonToken(first);
        token.setType(type);
        token.setText(text);
        token.setStopIndex(last.getStopIndex());
        return token;
    }

    private String joined() {
        StringBuilder text = new StringBuilder(term());
        while (take(SqlLexer.DOUBLE_BAR) || tokens.get(next).getType() == SqlLexer.STRING) {
            text.append(term());
        }
        return text.toString();
    }

    private String term() {
        Token first = tokens.get(next);
        if (take(SqlLexer.STRING)) {
            return LiteralBuilder.string(first);
        }
        if (takeCall("CONCAT")) {
            StringBuilder text = new StringBuilder(joined());
            while (take(SqlLexer.COMMA)) {
                text.append(joined());
            }
            expect(SqlLexer.CLOSE);
            return text.toString();
        }
        boolean isNamed = take(SqlLexer.COLON) && tokens.get(next).getType() != Token.EOF;
        Token last = isNamed ? tokens.get(next++) : expect(SqlLexer.QUESTION);
        if (source.parameter(first, last) instanceof Expr.Literal literal && literal.value() instanceof String text) {
            return text;
        }
        throw notConstant(first);
    }

    private boolean takeCall(String word) {
        Token token = tokens.get(next);
        boolean found = token.getType() == SqlLexer.WORD
                && tokens.get(next + 1).getType() == SqlLexer.OPEN
                && token.getText().equalsIgnoreCase(word);
        next += found ? 2 : 0;
        return found;
    }

    private boolean take(int type) {
        boolean found = tokens.get(next).getType() == type;
        next += found ? 1 : 0;
        return found;
    }

    private Token expect(int type) {
        if (!take(type)) {
            throw notConstant(tokens.get(next));
        }
        return tokens.get(next - 1);
    }

    private MullionException notConstant(Token token) {
        return NOT_A_CONSTANT_STRING
                .error("IDENTIFIER takes strings and parameters that are strings, joined by || or concat.")
                .at(source.at(token.getType() == Token.EOF ? tokens.get(next - 1) : token));
    }
}
