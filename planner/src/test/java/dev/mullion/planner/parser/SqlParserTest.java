package dev.mullion.planner.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.type.DataType;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.Statement;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlParserTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " ==> ", quoteCharacter = '@', textBlock = """
            a + b * -c % 2 ==> +(a, %(*(b, -(c)), 2))
            a - 1 - -2 ==> -(-(a, 1), -2)
            a OR b AND NOT c = 1 AND d ==> or(a, and(b, not(=(c, 1)), d))
            a != b ==> not(=(a, b))
            a >> 1 > b ==> >(>>(a, 1), b)
            a || b || c ==> concat(concat(a, b), c)
            a NOT BETWEEN 1 AND 2 AND b ==> and(not(between(a, 1, 2)), b)
            a IS NOT DISTINCT FROM b ==> <=>(a, b)
            a IS NOT TRUE ==> not(<=>(a, true))
            a NOT IN (1, NULL) ==> not(in(a, 1, null))
            (a, b) IN (SELECT 1, 2) ==> row(a, b) in {- select(1, 2)}
            a ILIKE 'x' ESCAPE '/' ==> ilike(a, 'x', '/')
            t.`a.b`.c[0].d ==> t/a.b/c[0]['d']
            x::array<array<int>> ==> array<array<int>>{x}
            map < struct(array) ==> <(map, struct(array))
            try_cast(a AS decimal(5)) b ==> try:decimal(5,0){a} as b
            CASE WHEN (a) THEN 1 ELSE end END ==> case(a)
            CASE a WHEN -1 THEN 1 WHEN 2 THEN 2 END ==> case a(-1, 2)
            extract(year FROM timestamp) ==> extract('year', timestamp)
            dateadd(day, 1, day) ==> timestampadd('day', 1, day)
            date_add(day, 1) ==> date_add(day, 1)
            substring(s FROM 1 FOR 2) ==> substring(s, 1, 2)
            position('a' IN s) ==> locate('a', s)
            trim(LEADING FROM s) ==> ltrim(s)
            count(DISTINCT (a), b) ==> count-distinct(a, b)
            LAG(a) IGNORE NULLS OVER (PARTITION BY range ORDER BY rows ROWS 1 PRECEDING) ==> lag-ignoring(a) over(range)
            struct(a AS b, t.*) ==> struct(a as b, t*)
            * EXCEPT (a, s.b) ==> *-(a, s/b)
            DATE '2020-01-01' ==> date'2020-01-01'
            'it''s' " \\u0041\\101\\%" r'\\n' ==> 'it's AA\\%\\n'
            1 /* a /* nested */ comment */ + 2 -- rest ==> +(1, 2)
            """)
    void readsExpressions(String sql, String outline) {
        assertThat(Outline.of(SqlParser.parseExpression(sql))).isEqualTo(outline);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ==> ", quoteCharacter = '@', textBlock = """
            SELECT id select, name order FROM emp ==> emp select(id as select, name as order)
            SELECT window.end, zone, value FROM window WHERE (day) ==> window where day select(window/end, zone, value)
            SELECT /*+ BROADCAST(b) */ * FROM a LEFT SEMI JOIN b ON true, c ==> ((a SEMI b) INNER c) select(*) hint BROADCAST
            SELECT * FROM a NATURAL FULL OUTER JOIN (b JOIN c USING (k)) ==> (a FULL (b INNER c)) select(*)
            SELECT * FROM 'x/*.csv' f ==> (files:x/*.csv) as f select(*)
            SELECT * FROM parquet.`/a b` LIMIT ALL; ==> parquet//a b select(*)
            SELECT * FROM range(3) OFFSET 1 ==> range(3) select(*) limited
            VALUES (1, 2), (3, 4) t(a, b) ORDER BY 1 ==> (values(row(1, 2), row(3, 4))[a, b]) as t sorted
            TABLE a UNION ALL TABLE b UNION ALL TABLE c INTERSECT TABLE d MINUS TABLE e ==> EXCEPT{UNION-ALL{a; b; INTERSECT{c; d}}; e}
            WITH a AS (SELECT 1), b (SELECT 2) SELECT k FROM a GROUP BY ALL ==> with 2: a select(k) by(ALL)
            SELECT sum(a) OVER v FROM t WINDOW v AS w, w AS (PARTITION BY g) ==> t select(sum(a) over(g))
            SELECT ((SELECT 1) + 1), EXISTS (TABLE t) ==> - select(+({- select(1)}, 1), exists{t})
            """)
    void readsQueries(String sql, String outline) {
        assertThat(Outline.of(query(sql))).isEqualTo(outline);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            -128Y, tinyint, -128
            -2147483648, int, -2147483648
            2147483648, bigint, 2147483648
            9223372036854775808, 'decimal(19,0)', 9223372036854775808
            0.0010, 'decimal(4,4)', 0.0010
            1e2BD, 'decimal(3,0)', 100
            1e2, double, 100.0
            .5f, float, 0.5
            INTERVAL 1 YEAR -2 MONTHS, interval year to month, 10
            INTERVAL '1 week', interval day, 604800000000
            INTERVAL -'1:30' MINUTE TO SECOND, interval minute to second, -90000000
            """)
    void typesLiterals(String sql, String type, String value) {
        Expr.Literal literal = (Expr.Literal) SqlParser.parseExpression(sql);
        assertThat(literal.type().simpleName()).isEqualTo(type);
        assertThat(literal.value()).hasToString(value);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ==> ", quoteCharacter = '@', textBlock = """
            SET a.b=America/Los_Angeles ==> a.b ==> America/Los_Angeles
            set a = +08:00 ; ==> a ==> +08:00
            SET 'a.b-c' = 'x y' ==> a.b-c ==> x y
            SET `a b`=x=y ==> a b ==> x=y
            SET path=/data/a--b -- why ==> path ==> /data/a--b
            SET TIME ZONE 'Asia/Shanghai' ==> spark.sql.session.timeZone ==> Asia/Shanghai
            """)
    void readsSettings(String sql, String key, String value) {
        assertThat(SqlParser.parse(sql))
                .isInstanceOfSatisfying(
                        Statement.SetSetting.class,
                        set -> assertThat(Map.entry(set.key(), set.value())).isEqualTo(Map.entry(key, value)));
    }

    @Test
    void tellsTheFormsOfSetAndResetApart() {
        assertThat(SqlParser.parse("SET;")).isEqualTo(new Statement.ShowSettings(null));
        assertThat(SqlParser.parse("SET a.b")).isEqualTo(new Statement.ShowSettings("a.b"));
        assertThat(SqlParser.parse("RESET")).isEqualTo(new Statement.ResetSettings(null));
        assertThat(SqlParser.parse("RESET a.b")).isEqualTo(new Statement.ResetSettings("a.b"));
        assertThat(SqlParser.parse("reset session")).isEqualTo(new Statement.ResetSession());
    }

    @Test
    void readsAViewOverFiles() {
        Statement.CreateSourceView view = (Statement.CreateSourceView) SqlParser.parse(
                "CREATE OR REPLACE GLOBAL TEMP VIEW v (day DATE, n INT) USING csv OPTIONS (path 'a', header = true)");
        assertThat(view.view().global()).isTrue();
        assertThat(view.view().replace()).isTrue();
        assertThat(view.format()).isEqualTo("csv");
        assertThat(view.schema()).extracting(DataType::simpleName).isEqualTo("struct<day:date,n:int>");
        assertThat(view.options()).containsExactly(Map.entry("path", "a"), Map.entry("header", "true"));
    }

    @Test
    void keepsLongListsFlat() {
        int terms = 20_000;
        assertThat(((Expr.Call) SqlParser.parseExpression(repeat("a = 1", " OR ", terms))).arguments())
                .hasSize(terms);
        assertThat(((Expr.Call) SqlParser.parseExpression("a IN (" + repeat("-1", ",", terms) + ")")).arguments())
                .hasSize(terms + 1);
        assertThat(((Relation.Values) query("VALUES " + repeat("(1, 'a')", ",", terms))).rows())
                .hasSize(terms);
        assertThat(((Relation.SetOperation) query(repeat("SELECT 1", " UNION ALL ", terms))).inputs())
                .hasSize(terms);
    }

    private static String repeat(String term, String separator, int count) {
        return String.join(separator, Collections.nCopies(count, term));
    }

    private static Relation query(String sql) {
        return ((Statement.Query) SqlParser.parse(sql)).query();
    }
}
