package dev.mullion.planner.analyzer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Position;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnalysisErrorTest {
    @Test
    void showsTheMistakeAndTheNearestNames() {
        assertThat(errorOf("SELECT id\nFROM visits WHERE pgae = 'home'")).hasMessage("""
                [UNRESOLVED_COLUMN.WITH_SUGGESTION] There is no column named pgae here.
                At line 2, column 19:
                  FROM visits WHERE pgae = 'home'
                                    ^^^^
                Closest names: page, id, ts.""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '@', textBlock = """
            SELECT v.pag FROM visits v | UNRESOLVED_COLUMN | v.pag | Closest names: v.page
            SELECT id AS total FROM visits ORDER BY totl | UNRESOLVED_COLUMN | totl | Closest names: total
            SELECT windw FROM visits GROUP BY window(ts, '1 day') | UNRESOLVED_COLUMN | windw | Closest names: window
            SELECT * FROM vists | TABLE_OR_VIEW_NOT_FOUND | vists | Closest names: visits
            SELECT cuont(*) FROM visits | UNRESOLVED_ROUTINE | cuont(*) | Closest names: count
            SELECT who.nme FROM visits | FIELD_NOT_FOUND | who.nme | Closest names: name
            SELECT id FROM visits a, visits b | AMBIGUOUS_REFERENCE | id | both a.id and b.id
            SELECT 1 FROM visits JOIN range(1) USING (page) | UNRESOLVED_USING_COLUMN_FOR_JOIN | page | right side
            SELECT input_file_name(), count(*) FROM visits GROUP BY page | MISSING_AGGREGATION | input_file_name() | Add it to GROUP BY
            SELECT id + 1, count(*) FROM visits GROUP BY page | MISSING_AGGREGATION | id | Add it to GROUP BY
            SELECT *, count(*) FROM visits | MISSING_GROUP_BY | * | The column id
            SELECT page FROM visits GROUP BY page HAVING id > 1 | UNRESOLVED_COLUMN | id | no single value
            SELECT 1 FROM visits WHERE max(id) > 1 | INVALID_WHERE_CONDITION | max(id) | HAVING
            SELECT sum(max(id)) FROM visits | NESTED_AGGREGATE_FUNCTION | max(id) | The aggregate max
            SELECT id FROM visits ORDER BY 2 | ORDER_BY_POS_OUT_OF_RANGE | 2 | columns 1 to 1
            SELECT rank() OVER () FROM visits | WINDOW_FUNCTION_FRAME_NOT_ORDERED | rank() OVER () | ORDER BY
            SELECT max(id) OVER (ORDER BY ts RANGE 5 PRECEDING) FROM visits | DATATYPE_MISMATCH | 5 | TIMESTAMP
            SELECT window(ts, '1 month') FROM visits | INVALID_WINDOW_DURATION | window(ts, '1 month') | date_trunc
            SELECT window(ts, '1 day', '2 days') FROM visits | DATATYPE_MISMATCH | window(ts, '1 day', '2 days') | slide
            SELECT DATE '2023-02-29' | INVALID_TYPED_LITERAL | DATE '2023-02-29' | '2023-02-29'
            VALUES (1, 2), (3) | INVALID_INLINE_TABLE | 3 | this row has 1
            SELECT (VALUES (page)) FROM visits | UNSUPPORTED_FEATURE | page | correlated subquery
            WITH unused AS (SELECT nope) SELECT 1 | UNRESOLVED_COLUMN | nope | no column named nope
            """)
    void namesTheCauseAndThePlace(String sql, String condition, String marked, String says) {
        MullionException error = errorOf(sql);
        Position position = error.position();
        assertThat(error.condition().name().split("\\.")[0]).isEqualTo(condition);
        assertThat(sql.substring(position.start(), position.end())).isEqualTo(marked);
        assertThat(error).hasMessageContaining(says);
    }

    @Test
    void refusesWhatOnlyExpansionMakesTooDeep() {
        String namedQueries = list(6000, i -> "t" + (i + 1) + " AS (SELECT * FROM t" + i + ")");
        String aliases = list(11_000, i -> "a" + i + " + 1 AS a" + (i + 1));
        assertThat(errorOf("WITH t0 AS (SELECT 1), " + namedQueries + " SELECT * FROM t6000"))
                .hasMessageStartingWith("[LIMIT_EXCEEDED] The statement is nested");
        assertThat(errorOf("SELECT 0 AS a0, " + aliases))
                .hasMessageStartingWith("[LIMIT_EXCEEDED] The statement is nested");
    }

    @Test
    void refusesWhatOnlyExpansionMakesTooLarge() {
        String doubling = list(40, i -> "t" + (i + 1) + " AS (TABLE t" + i + " UNION ALL TABLE t" + i + ")");
        // Within a subquery they may read outer columns, so each use is written out.
        assertThat(errorOf("SELECT EXISTS (WITH t0 AS (SELECT 1), " + doubling + " TABLE t40)"))
                .hasMessageStartingWith("[LIMIT_EXCEEDED] Written out in full");
        assertThat(errorOf("SELECT " + "CASE ".repeat(40) + "1" + " WHEN 1 THEN 2 WHEN 2 THEN 1 END".repeat(40)))
                .hasMessageStartingWith("[LIMIT_EXCEEDED] Written out in full");
    }

    private static String list(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(", "));
    }

    private static MullionException errorOf(String sql) {
        return catchThrowableOfType(MullionException.class, () -> Visits.analyze(sql));
    }
}
