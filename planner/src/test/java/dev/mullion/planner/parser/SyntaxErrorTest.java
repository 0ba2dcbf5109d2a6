package dev.mullion.planner.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Position;
import dev.mullion.planner.syntax.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyntaxErrorTest {
    @Test
    void marksThePlaceAfterCharactersOfAnyWidth() {
        assertThat(errorOf("SELECT '😀'\nFROM t WHERE '😀' = ) AND b")).hasMessage("""
                [PARSE_SYNTAX_ERROR] Did not expect ')' here. Expected an expression.
                At line 2, column 20:
                  FROM t WHERE '😀' = ) AND b
                                      ^""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '@', textBlock = """
            SELEC 1                            | PARSE_SYNTAX_ERROR            | SELEC    | Did you mean SELECT?
            SELECT 1 +                         | PARSE_SYNTAX_ERROR            | +        | ends too soon
            SELECT (1                          | PARSE_SYNTAX_ERROR            | 1        | ')'
            SELECT 'open                       | PARSE_SYNTAX_ERROR            | '        | never closed
            SELECT a FROM t LIMIT 1, 2         | PARSE_SYNTAX_ERROR            | ,        | Did not expect ','
            SELECT f(a AS b)                   | PARSE_SYNTAX_ERROR            | AS       | in a call of f
            SELECT a IN () FROM t              | PARSE_SYNTAX_ERROR            | )        | Did not expect ')'
            SELECT cast(a)                     | PARSE_SYNTAX_ERROR            | cast(a)  | CAST(value AS type)
            SELECT a, FROM t                   | TRAILING_COMMA_IN_SELECT      | FROM     | ends with a comma
            SELECT 1 /* open                   | UNCLOSED_BRACKETED_COMMENT    | /*       | no closing */
            SELECT * FROM my-table             | INVALID_IDENTIFIER            | -        | backquotes
            SELECT 得分 FROM t                 | INVALID_IDENTIFIER            | 得       | backquotes
            SELECT 128Y                        | INVALID_NUMERIC_LITERAL_RANGE | 128Y     | TINYINT
            SELECT a::array                    | INCOMPLETE_TYPE_DEFINITION.ARRAY | array | angle brackets
            SELECT a::strin                    | UNSUPPORTED_DATATYPE          | strin    | Closest types: STRING
            SELECT f() OVER w WINDOW v AS ()   | MISSING_WINDOW_SPECIFICATION  | w        | Closest names: v
            SET a b                            | INVALID_SET_SYNTAX            | SET a b  | SET key=value
            """)
    void namesTheCauseAndThePlace(String sql, String condition, String marked, String says) {
        MullionException error = errorOf(sql);
        Position position = error.position();
        assertThat(error.condition().name()).isEqualTo(condition);
        assertThat(sql.substring(position.start(), position.end())).isEqualTo(marked);
        assertThat(error).hasMessageContaining(says);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '@', textBlock = """
            MERGE INTO t USING u ON a = b                            | The statement MERGE
            CREATE TABLE t (a INT) SKEWED BY (a) ON (1)              | SKEWED BY
            CREATE FUNCTION f() RETURNS INT RETURN 1                 | A function that is written in SQL
            """)
    void namesWhatIsUnsupported(String sql, String feature) {
        assertThat(errorOf(sql)).hasMessageStartingWith("[UNSUPPORTED_FEATURE] " + feature + " is not supported.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '@', ignoreLeadingAndTrailingWhitespace = false, textBlock = """
            1000|SELECT |(|1|)
            1000|SELECT |f(|1|)
            1000|SELECT |- |a|@@
            1000|SELECT |NOT |a|@@
            10000|SELECT |a + |a|@@
            10000|SELECT |@@|a|.b
            10000|SELECT |CASE WHEN a THEN 1 ELSE |1| END
            256|SELECT a::|array<|int|>
            1000|@@|SELECT * FROM (|SELECT 1|)
            1000|SELECT * FROM |a JOIN |a|@@
            """)
    void refusesDeepNestingAndAcceptsWhatIsBelowTheLimit(
            int limit, String head, String open, String middle, String close) {
        int accepted = limit - 4;
        assertThat(SqlParser.parse(head + open.repeat(accepted) + middle + close.repeat(accepted)))
                .isInstanceOf(Statement.Query.class);
        assertThat(errorOf(head + open.repeat(limit + 1) + middle + close.repeat(limit + 1)))
                .hasMessageStartingWith("[LIMIT_EXCEEDED]")
                .hasMessageContaining("more than " + limit + " ");
        assertThat(errorOf(head + open.repeat(20_000) + middle + close.repeat(20_000)))
                .hasMessageStartingWith("[LIMIT_EXCEEDED]");
    }

    private static MullionException errorOf(String sql) {
        return catchThrowableOfType(MullionException.class, () -> SqlParser.parse(sql));
    }
}
