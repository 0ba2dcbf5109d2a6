package dev.mullion.benchmarks.growth;

import static dev.mullion.benchmarks.growth.Shape.sumBelow;
import static dev.mullion.functions.col;
import static dev.mullion.functions.concat;
import static dev.mullion.functions.length;
import static dev.mullion.functions.lit;
import static dev.mullion.functions.max;
import static dev.mullion.functions.sum;
import static dev.mullion.functions.when;

import dev.mullion.Column;
import dev.mullion.DataFrame;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Large DataFrames, as loops build them. */
final class FrameShapes {
    private static final Column ID = col("id");

    private FrameShapes() {}

    static List<Shape> all() {
        return List.of(
                chain("with-column", 2000, Shape::sumBelow, (rows, i) -> rows.withColumn("c" + i, ID.plus(i))),
                chain(
                        "with-column-reading",
                        2000,
                        n -> sumBelow(n + 1),
                        (rows, i) -> rows.withColumn("c" + i, (i == 0 ? ID : rows.col("c" + (i - 1))).plus(1))),
                new Shape("frame-with-column-of-first", 2000, Shape::sumBelow, (session, n) -> {
                    DataFrame first = session.range(1);
                    return fold(
                            n,
                            first,
                            (rows, i) ->
                                    rows.withColumn("c" + i, first.col("id").plus(i)));
                }),
                chain("with-column-replacing", 2000, n -> n, (rows, i) -> rows.withColumn("id", ID.plus(1))),
                chain("doubling", 2000, n -> 0, (rows, i) -> rows.withColumn("id", ID.plus(ID))),
                chain("filters", 1000, n -> 0, (rows, i) -> rows.filter(ID.notEqual(i + 1))),
                chain(
                        "filters-and-columns",
                        1000,
                        n -> n,
                        (rows, i) -> rows.withColumn("id", ID.plus(1)).filter(ID.gt(i))),
                chain(
                        "union",
                        1000,
                        Shape::sumBelow,
                        (rows, i) -> rows.union(rows.session().range(i, i + 1))),
                chain(
                        "union-by-name",
                        1000,
                        Shape::sumBelow,
                        (rows, i) -> rows.unionByName(rows.session().range(i, i + 1))),
                chain(
                        "joins",
                        100,
                        n -> n,
                        (rows, i) -> rows.join(rows.session().range(10).withColumn("c" + i, lit(1)), "id", "left")),
                chain(
                        "used-twice",
                        200,
                        n -> n,
                        (rows, i) -> rows.union(rows).agg(max(ID).plus(1).as("id"))),
                wide("select", (rows, n) -> rows.select(columns(n, i -> rows.col("c" + i)))),
                wide(
                        "group",
                        (rows, n) -> rows.groupBy(columns(n, i -> col("c" + i))).agg(lit(0))),
                wide("sort", (rows, n) -> rows.sort(columns(n, i -> col("c" + i)))),
                wide("join", (rows, n) -> rows.join(rows, rows.columns())),
                wide("distinct", (rows, n) -> rows.dropDuplicates(rows.columns())),
                wide("agg", (rows, n) -> rows.agg(lit(0), columns(n, i -> sum(col("c" + i))))),
                wide(
                        "rename",
                        (rows, n) -> rows.withColumnsRenamed(
                                Stream.of(rows.columns()).collect(Collectors.toMap(name -> name, name -> name + "_")))),
                wide(
                        "rename-each",
                        2000,
                        (rows, n) -> fold(n, rows, (all, i) -> all.withColumnRenamed("c" + i, "d" + i))),
                wide(
                        "cast-each",
                        2000,
                        (rows, n) -> fold(
                                n,
                                rows,
                                (all, i) -> all.withColumn("c" + i, col("c" + i).cast("int")))),
                new Shape(
                        "frame-drop-each",
                        2000,
                        n -> 2 * n + 1,
                        (session, n) -> fold(n, session.sql(Shape.wideRows(n + 1)), (rows, i) -> rows.drop("c" + i))),
                wide("fill", (rows, n) -> rows.na().fill(0, rows.columns()).na().drop()),
                wide("parquet", (rows, n) -> writtenAndRead(rows, "parquet")),
                wide("csv", (rows, n) -> writtenAndRead(rows, "csv")),
                wide("json", (rows, n) -> writtenAndRead(rows, "json")),
                value(
                        "isin",
                        100_000,
                        n -> 5,
                        n -> ID.isin(IntStream.range(0, n).mapToObj(i -> 2 * i).toArray())),
                value("or", 5000, n -> 5, n -> fold(n, lit(false), (any, i) -> any.or(ID.equalTo(2 * i)))),
                value("plus", 5000, n -> 45 * n, n -> fold(n, lit(0), (total, i) -> total.plus(ID))),
                value("concat", 5000, n -> 10 * n, n -> length(fold(n, lit(""), (text, i) -> concat(text, ID)))),
                value(
                        "when",
                        5000,
                        n -> 45,
                        n -> fold(n, when(lit(false), 0), (cases, i) -> cases.when(ID.equalTo(n - i), n - i))),
                value(
                        "otherwise",
                        5000,
                        n -> 45,
                        n -> fold(
                                n, lit(0), (others, i) -> when(ID.equalTo(i), i).otherwise(others))));
    }

    /** Steps on one row, whose {@code id} is 0. */
    private static Shape chain(
            String name, int size, LongUnaryOperator answer, BiFunction<DataFrame, Integer, DataFrame> step) {
        return new Shape("frame-" + name, size, answer, (session, n) -> fold(n, session.range(1), step));
    }

    private static Shape wide(String name, BiFunction<DataFrame, Integer, DataFrame> step) {
        return wide(name, 5000, step);
    }

    /** A step that keeps the sum of {@link Shape#wideRows}. */
    private static Shape wide(String name, int size, BiFunction<DataFrame, Integer, DataFrame> step) {
        return new Shape(
                "frame-" + name, size, n -> n * n, (session, n) -> step.apply(session.sql(Shape.wideRows(n)), n));
    }

    /** A value of each {@code id} below 10. */
    private static Shape value(String name, int size, LongUnaryOperator answer, IntFunction<Column> value) {
        return new Shape(
                "frame-" + name,
                size,
                answer,
                (session, n) -> session.range(10).select(value.apply(n).cast("long")));
    }

    private static <T> T fold(int n, T first, BiFunction<T, Integer, T> step) {
        T result = first;
        for (int i = 0; i < n; i++) {
            result = step.apply(result, i);
        }
        return result;
    }

    private static Column[] columns(int n, IntFunction<Column> column) {
        return IntStream.range(0, n).mapToObj(column).toArray(Column[]::new);
    }

    private static DataFrame writtenAndRead(DataFrame rows, String format) {
        try {
            Path folder = Files.createTempDirectory("mullion-wide");
            rows.write().format(format).mode("overwrite").save(folder.toString());
            DataFrame read = rows.session()
                    .read()
                    .format(format)
                    .schema(rows.schema())
                    .load(folder.toString())
                    .checkpoint();
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
            return read;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
