package dev.mullion.planner.parser;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.StructType;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.LargeStack;
import dev.mullion.planner.syntax.Statement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Parses SQL text. Every method throws a {@link MullionException} that marks the place if the text is not valid. */
public final class SqlParser {
    /** In characters. */
    public static final int MAX_LENGTH = 16 << 20;

    private SqlParser() {}

    /** The words that the grammar knows, in upper case. */
    public static Set<String> keywords() {
        return Tokens.words();
    }

    /** One statement, with or without a closing semicolon. */
    public static Statement parse(String sql) {
        return parse(sql, Parameters.NONE);
    }

    /** A statement whose {@code :name} markers stand for these values. No value is ever read as SQL. */
    public static Statement parse(String sql, Map<String, ? extends Expr> values) {
        return parse(sql, new Parameters(values, List.of()));
    }

    /** A statement whose {@code ?} markers stand for these values, from left to right. */
    public static Statement parse(String sql, List<? extends Expr> values) {
        return parse(sql, new Parameters(Map.of(), values));
    }

    private static Statement parse(String sql, Parameters parameters) {
        return read(
                sql,
                parameters,
                source -> new StatementBuilder(source)
                        .statement(tree(source, SqlGrammar::wholeStatement).statement()));
    }

    /** The number of {@code ?} markers outside quotes and comments. The text need not be valid. */
    public static int countMarkers(String sql) {
        return (int) new SqlLexer(CharStreams.fromString(sql))
                .getAllTokens().stream()
                        .filter(token -> token.getType() == SqlLexer.QUESTION)
                        .count();
    }

    /** One item of a select list: an expression with an optional alias, or a star. */
    public static Expr parseExpression(String sql) {
        return read(
                sql,
                Parameters.NONE,
                source -> new RelationBuilder(source)
                        .expressions()
                        .selectItem(tree(source, SqlGrammar::wholeExpression).selectItem()));
    }

    /** The parts of a name such as {@code db.`my table`}. */
    public static List<String> parseName(String sql) {
        return read(
                sql,
                Parameters.NONE,
                source -> Names.of(
                        tree(source, SqlGrammar::wholeName).dottedName().name()));
    }

    /** A type, such as {@code array<decimal(10, 2)>}. */
    public static DataType parseType(String sql) {
        return read(
                sql,
                Parameters.NONE,
                source -> new TypeBuilder(source)
                        .type(tree(source, SqlGrammar::wholeType).type()));
    }

    /** A list of columns, such as {@code id INT, name STRING}. */
    public static StructType parseSchema(String sql) {
        return read(
                sql,
                Parameters.NONE,
                source -> new TypeBuilder(source)
                        .struct(tree(source, SqlGrammar::wholeSchema).fields()));
    }

    /** A type or a list of columns. As in Spark, text that is neither has the error condition of a type. */
    public static DataType parseTypeOrSchema(String sql) {
        if (sql.isBlank()) {
            throw ParseConditions.PARSE_EMPTY_STATEMENT.error("The schema is empty.");
        }
        try {
            return parseType(sql);
        } catch (MullionException asType) {
            try {
                return parseSchema(sql);
            } catch (MullionException asColumns) {
                throw asType.condition().name().equals("PARSE_SYNTAX_ERROR")
                        ? asType.condition().error("%s", asColumns.reason()).at(asColumns.position())
                        : asType;
            }
        }
    }

    private static <T> T read(String sql, Parameters parameters, Function<Source, T> builder) {
        if (sql.length() > MAX_LENGTH) {
            throw Condition.LIMIT_EXCEEDED.error("A statement may have at most %d MB.", MAX_LENGTH >> 20);
        }
        return LargeStack.ifNeeded(() -> builder.apply(new Source(sql, parameters)));
    }

    /** SLL prediction is much the faster and gives the right tree or none, so full LL is only its second opinion. */
    private static <T> T tree(Source source, Function<SqlGrammar, T> rule) {
        Tokens tokens = Tokens.of(source);
        SqlGrammar grammar = new SqlGrammar(tokens);
        grammar.setInterpreter(new Prediction(grammar));
        grammar.removeErrorListeners();
        grammar.setErrorHandler(new BailErrorStrategy());
        grammar.addParseListener(new Nesting.RuleGuard(source));
        grammar.getInterpreter().setPredictionMode(PredictionMode.SLL);
        try {
            return rule.apply(grammar);
        } catch (ParseCancellationException notSll) {
            grammar.reset();
            grammar.getInterpreter().setPredictionMode(PredictionMode.LL);
            try {
                return rule.apply(grammar);
            } catch (ParseCancellationException invalid) {
                if (invalid.getCause() instanceof RecognitionException cause) {
                    throw new SyntaxErrors(source, tokens).explain(cause);
                }
                throw invalid;
            }
        }
    }
}
