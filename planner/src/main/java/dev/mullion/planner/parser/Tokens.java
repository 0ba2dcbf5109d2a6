package dev.mullion.planner.parser;

import static dev.mullion.planner.parser.ParseConditions.UNCLOSED_BRACKETED_COMMENT;

import dev.mullion.columns.error.Condition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.Token;

/** The tokens of a text, with keywords told from other words. */
final class Tokens extends CommonTokenStream {
    private static final List<String> UNITS = List.of(
            "YEAR", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE", "SECOND", "MILLISECOND", "MICROSECOND", "NANOSECOND");
    private static final Map<String, Integer> KEYWORDS = keywords();

    /** With its part of the parse tree and of the plan, and with room to spare. */
    private static final int HEAP_BYTES_PER_TOKEN = 1024;

    /** A long string is copied several times on its way into a vector. */
    private static final int HEAP_BYTES_PER_CHARACTER = 16;

    /** Prediction reads a token again for each decision that depends on it. Usual statements need less than ten. */
    private static final int MAX_READS_PER_TOKEN = 1000;

    private final Source source;
    private int furthest;
    private long reads;

    private Tokens(List<CommonToken> tokens, Source source) {
        super(new ListTokenSource(tokens));
        this.source = source;
        fill();
    }

    @Override
    public void consume() {
        super.consume();
        furthest = Math.max(furthest, index());
        if (++reads > (long) MAX_READS_PER_TOKEN * size()) {
            throw Condition.LIMIT_EXCEEDED
                    .error("The statement has too many possible readings.")
                    .at(source.at(furthest()))
                    .hint("Put names that are also keywords in backquotes, and write AS before an alias.");
        }
    }

    /** The first token that no reading got past. When none fits, ANTLR backs up and reports an earlier one. */
    Token furthest() {
        return get(furthest);
    }

    static Tokens of(Source source) {
        long heap = Runtime.getRuntime().maxMemory();
        checkFits(source.text().length(), heap / HEAP_BYTES_PER_CHARACTER, "characters");
        SqlLexer lexer = new SqlLexer(CharStreams.fromString(source.text()));
        List<CommonToken> tokens = new ArrayList<>();
        CommonToken token;
        do {
            checkFits(tokens.size(), heap / HEAP_BYTES_PER_TOKEN, "words and symbols");
            token = (CommonToken) lexer.nextToken();
            if (token.getType() == SqlLexer.COMMENT_START) {
                token = afterComments(lexer, token, source);
            }
            if (token.getType() == SqlLexer.WORD) {
                token.setType(KEYWORDS.getOrDefault(upper(token), SqlLexer.WORD));
            }
            if (token.getType() == SqlLexer.QUESTION) {
                source.addMarker(token);
            }
            boolean opensType = token.getType() == SqlLexer.LESS || token.getType() == SqlLexer.DIAMOND;
            if (!opensType && !tokens.isEmpty() && isNestedType(tokens.getLast())) {
                tokens.getLast().setType(SqlLexer.WORD);
            }
            tokens.add(token);
        } while (token.getType() != Token.EOF);
        Nesting.checkTokens(tokens, source);
        return new Tokens(new IdentifierClauses(tokens, source).replaced(), source);
    }

    private static void checkFits(int count, long most, String things) {
        if (count > most) {
            throw Condition.LIMIT_EXCEEDED
                    .error("The statement has more than %d %s, which is too many for this heap.", most, things)
                    .hint("Read long lists of values from a file, or raise -Xmx (for bin/mullion, in JAVA_OPTS).");
        }
    }

    static String upper(Token token) {
        return token.getText().toUpperCase(Locale.ROOT);
    }

    private static boolean isNestedType(Token token) {
        int type = token.getType();
        return type == SqlLexer.ARRAY || type == SqlLexer.MAP || type == SqlLexer.STRUCT;
    }

    private static CommonToken afterComments(SqlLexer lexer, Token start, Source source) {
        Token next = lexer.nextToken();
        while (next.getType() == SqlLexer.COMMENT_START) {
            start = next;
            next = lexer.nextToken();
        }
        if (lexer._mode != Lexer.DEFAULT_MODE) {
            throw UNCLOSED_BRACKETED_COMMENT
                    .error("This comment has no closing */.")
                    .at(source.at(start));
        }
        return (CommonToken) next;
    }

    static Set<String> words() {
        return Collections.unmodifiableSet(KEYWORDS.keySet());
    }

    private static Map<String, Integer> keywords() {
        Map<String, Integer> keywords = new HashMap<>();
        for (int type = SqlLexer.ALL; type < SqlLexer.UNIT; type++) {
            keywords.put(SqlLexer.VOCABULARY.getSymbolicName(type), type);
        }
        for (String unit : UNITS) {
            keywords.put(unit, SqlLexer.UNIT);
            keywords.put(unit + "S", SqlLexer.UNIT);
        }
        return keywords;
    }
}
