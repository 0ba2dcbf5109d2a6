package dev.mullion.benchmarks.growth;

import static dev.mullion.benchmarks.growth.Shape.repeat;
import static dev.mullion.benchmarks.growth.Shape.sumBelow;
import static dev.mullion.benchmarks.growth.Shape.wideRows;

import dev.mullion.DataFrame;
import dev.mullion.Session;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;

/** Large statements, as programs generate them. */
final class SqlShapes {
    private SqlShapes() {}

    static List<Shape> all() {
        return List.of(
                sql("select", 5000, n -> n * n, Shape::wideRows),
                wide("where", n -> n * n, n -> "SELECT * FROM t WHERE " + repeat(n, " AND ", i -> "c" + i + " >= 0")),
                wide("group", n -> n * n, n -> "SELECT * FROM t GROUP BY " + names(n)),
                wide("sort", n -> n * n, n -> "SELECT * FROM t ORDER BY " + names(n)),
                wide("join", n -> 2 * n * n, n -> "SELECT * FROM t a JOIN t b ON a.c0 = b.c0"),
                wide("join-using", n -> n * n, n -> "SELECT * FROM t a JOIN t b USING (" + names(n) + ")"),
                wide(
                        "group-by-aliases",
                        n -> n * n,
                        n -> "SELECT " + repeat(n, ", ", i -> "c" + i + " AS d" + i) + " FROM t GROUP BY "
                                + repeat(n, ", ", i -> "d" + i)),
                wide("except", n -> 2 * n - 1, n -> "SELECT * EXCEPT (" + names(n - 1) + ") FROM t"),
                wide(
                        "fields",
                        n -> n * n,
                        n -> "SELECT " + repeat(n, ", ", i -> "s.c" + i) + " FROM (SELECT struct(*) AS s FROM t)"),
                wide("distinct", n -> n * n, n -> "SELECT DISTINCT * FROM t"),
                wide("agg", n -> n * n, n -> "SELECT " + repeat(n, ", ", i -> "sum(c" + i + ")") + " FROM t"),
                wide(
                        "over",
                        n -> 2 * n * n,
                        n -> "SELECT " + repeat(n, ", ", i -> "sum(c" + i + ") OVER ()") + " FROM t"),
                wide("unpivot", n -> n * n, n -> "SELECT sum(v) FROM t UNPIVOT (v FOR k IN (" + names(n) + "))"),
                sql(
                        "pivot",
                        5000,
                        Shape::sumBelow,
                        n -> "SELECT * FROM (SELECT id, id k FROM range(" + n + ")) PIVOT (sum(id) FOR k IN ("
                                + repeat(n, ", ", String::valueOf) + "))"),
                sql(
                        "aliases",
                        2000,
                        n -> sumBelow(n + 1),
                        n -> "SELECT id AS c0, " + repeat(n, ", ", i -> "c" + i + " + 1 AS c" + (i + 1))
                                + " FROM range(1)"),
                counting("in-numbers", 100_000, n -> "id IN (" + repeat(n, ", ", i -> String.valueOf(2 * i)) + ")"),
                counting("in-strings", 100_000, n -> "'k' || id IN (" + repeat(n, ", ", i -> "'k" + 2 * i + "'") + ")"),
                counting("or", 5000, n -> repeat(n, " OR ", i -> "id = " + 2 * i)),
                counting("and", 5000, n -> repeat(n, " AND ", i -> "id <> " + 2 * i)),
                sql("plus", 5000, n -> n, n -> "SELECT " + repeat(n, " + ", i -> "id") + " FROM range(2)"),
                sql(
                        "concat",
                        5000,
                        n -> 2 * n,
                        n -> "SELECT length(" + repeat(n, " || ", i -> "id") + ") FROM range(2)"),
                sql(
                        "case",
                        5000,
                        n -> 9,
                        n -> "SELECT CASE " + repeat(n, " ", i -> "WHEN id = " + (n - i) + " THEN 1")
                                + " END FROM range(10)"),
                sql(
                        "values",
                        100_000,
                        Shape::sumBelow,
                        n -> "SELECT sum(n) FROM VALUES " + repeat(n, ", ", i -> "(" + i + ", 'k" + i + "')")
                                + " AS t(n, s)"),
                sql("union-all", 1000, Shape::sumBelow, n -> repeat(n, " UNION ALL ", i -> "SELECT " + i)),
                sql("union", 1000, Shape::sumBelow, n -> repeat(n, " UNION ", i -> "SELECT " + i)),
                sql(
                        "joins",
                        100,
                        n -> 45 * (n + 1),
                        n -> "SELECT * FROM range(10) t0 "
                                + repeat(
                                        n,
                                        " ",
                                        i -> "JOIN range(10) t%d ON t%d.id = t%d.id".formatted(i + 1, i, i + 1))),
                sql("subqueries", 200, n -> n, n -> "SELECT " + repeat(n, ", ", i -> "(SELECT max(id) FROM range(2))")),
                named("ctes", 1000, n -> n, i -> "SELECT id + 1 AS id FROM t" + i),
                named(
                        "ctes-used-twice",
                        200,
                        n -> n,
                        i -> "SELECT max(a.id) + 1 AS id FROM t%d a, t%d b".formatted(i, i)),
                named("doubling", 1000, n -> 0, i -> "SELECT id + id AS id FROM t" + i),
                sql(
                        "extend",
                        1000,
                        Shape::sumBelow,
                        n -> "FROM range(1) " + repeat(n, " ", i -> "|> EXTEND id + " + i + " AS c" + i)),
                sql("nested-subqueries", 400, n -> n, n -> "SELECT 1 + (".repeat(n) + "SELECT 0" + ")".repeat(n)),
                sql(
                        "windows",
                        200,
                        Shape::sumBelow,
                        n -> "SELECT " + repeat(n, ", ", i -> "sum(id + %d) OVER (ORDER BY id + %d)".formatted(i, i))
                                + " FROM range(1)"),
                new Shape("sql-views", 1000, n -> n, SqlShapes::stackedViews));
    }

    private static Shape sql(String name, int size, LongUnaryOperator answer, IntFunction<String> text) {
        return new Shape("sql-" + name, size, answer, (session, n) -> session.sql(text.apply(n)));
    }

    private static Shape wide(String name, LongUnaryOperator answer, IntFunction<String> text) {
        return sql(name, 5000, answer, n -> "WITH t AS (" + wideRows(n) + ") " + text.apply(n));
    }

    /** A condition that keeps every second row. */
    private static Shape counting(String name, int size, IntFunction<String> condition) {
        return sql(name, size, n -> 50, n -> "SELECT count(*) FROM range(100) WHERE " + condition.apply(n));
    }

    /** Named queries, each of which reads the one before. */
    private static Shape named(String name, int size, LongUnaryOperator answer, IntFunction<String> step) {
        return sql(
                name,
                size,
                answer,
                n -> "WITH t0 AS (FROM range(1)), "
                        + repeat(n, ", ", i -> "t" + (i + 1) + " AS (" + step.apply(i) + ")") + " FROM t" + n);
    }

    private static DataFrame stackedViews(Session session, int n) {
        session.sql("CREATE TEMP VIEW v0 AS FROM range(1)");
        for (int i = 0; i < n; i++) {
            session.sql("CREATE TEMP VIEW v" + (i + 1) + " AS SELECT id + 1 AS id FROM v" + i);
        }
        return session.table("v" + n);
    }

    private static String names(int n) {
        return repeat(n, ", ", i -> "c" + i);
    }
}
