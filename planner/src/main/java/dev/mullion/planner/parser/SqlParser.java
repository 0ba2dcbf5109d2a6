package dev.mullion.planner.parser;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.StructType;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Statement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Parses SQL text. Every method throws a {@link MullionException} that marks the place if the text is not valid. */
public final class SqlParser {
    private SqlParser() {}

    /** The words that the grammar knows, in upper case. */
    public static Set<String> keywords() {
        return Tokens.words();
    }

    /** One statement, with or without a closing semicolon. */
    public static Statement parse(String sql) {
        return parse(new Source(sql));
    }

    /** A statement whose {@code :name} markers stand for these values. No value is ever read as SQL. */
    public static Statement parse(String sql, Map<String, ? extends Expr> values) {
        return parse(new Source(sql, new Parameters(values, List.of())));
    }

    /** A statement whose {@code ?} markers stand for these values, from left to right. */
    public static Statement parse(String sql, List<? extends Expr> values) {
        return parse(new Source(sql, new Parameters(Map.of(), values)));
    }

    private static Statement parse(Source source) {
        return new StatementBuilder(source)
                .statement(tree(source, SqlGrammar::wholeStatement).statement());
    }

    /** One item of a select list: an expression with an optional alias, or a star. */
    public static Expr parseExpression(String sql) {
        Source source = new Source(sql);
        return new RelationBuilder(source)
                .expressions()
                .selectItem(tree(source, SqlGrammar::wholeExpression).selectItem());
    }

    /** The parts of a name such as {@code db.`my table`}. */
    public static List<String> parseName(String sql) {
        return Names.of(
                tree(new Source(sql), SqlGrammar::wholeName).dottedName().name());
    }

    /** A type, such as {@code array<decimal(10, 2)>}. */
    public static DataType parseType(String sql) {
        Source source = new Source(sql);
        return new TypeBuilder(source).type(tree(source, SqlGrammar::wholeType).type());
    }

    /** A list of columns, such as {@code id INT, name STRING}. */
    public static StructType parseSchema(String sql) {
        Source source = new Source(sql);
        return new TypeBuilder(source)
                .struct(tree(source, SqlGrammar::wholeSchema).fields());
    }

    /** A type or a list of columns. As in Spark, text that is neither has the error condition of a type. */
    public static DataType parseTypeOrSchema(String sql) {
        if (sql.isBlank()) {
            throw new Condition("PARSE_EMPTY_STATEMENT", "42617").error("The schema is empty.");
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

    /** SLL prediction is much the faster and gives the right tree or none, so full LL is only its second opinion. */
    private static <T> T tree(Source source, Function<SqlGrammar, T> rule) {
        Tokens tokens = Tokens.of(source);
        SqlGrammar grammar = new SqlGrammar(tokens);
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
