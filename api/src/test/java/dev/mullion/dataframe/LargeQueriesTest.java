package dev.mullion.dataframe;

import static dev.mullion.functions.array;
import static dev.mullion.functions.col;
import static dev.mullion.functions.expr;
import static dev.mullion.functions.lit;
import static dev.mullion.functions.struct;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.Column;
import dev.mullion.DataFrame;
import dev.mullion.DataTypes;
import dev.mullion.Session;
import dev.mullion.planner.parser.SqlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LargeQueriesTest {
    private static final List<String> VALUES = List.of(
            "A + B",
            "A",
            "1",
            "if(A % 2 = 0, B, NULL)",
            "coalesce(A, B)",
            "(A * 3 + A) % 7",
            "lag(A) OVER (ORDER BY id)",
            "A + (SELECT 1)",
            "explode(array(A))",
            "transform(array(1), x -> x + A)[0]");

    @AutoClose
    private final Session session = Session.builder().create();

    @Test
    void editsOfWideRowsAgreeWithSelectLists() {
        Random random = new Random(1);
        for (int round = 0; round < 6; round++) {
            DataFrame edited = wide();
            DataFrame selected = edited;
            for (int step = 0; step < 30; step++) {
                List<String> names = List.of(edited.columns());
                List<String> recent = names.subList(names.size() - 4, names.size());
                String old = pick(recent, random);
                String fresh = "n" + step;
                String value =
                        pick(VALUES, random).replaceAll("\\bA\\b", old).replaceAll("\\bB\\b", pick(recent, random));
                List<String> items = new ArrayList<>(names);
                switch (random.nextInt(6)) {
                    case 0 -> {
                        edited = edited.drop(old);
                        items.remove(old);
                    }
                    case 1 -> {
                        edited = edited.withColumnRenamed(old, fresh);
                        items.set(names.indexOf(old), old + " AS " + fresh);
                    }
                    case 2 -> {
                        edited = edited.withColumn(old, expr(value));
                        items.set(names.indexOf(old), value + " AS " + old);
                    }
                    default -> {
                        edited = edited.withColumn(fresh, expr(value));
                        items.add(value + " AS " + fresh);
                    }
                }
                selected = selected.selectExpr(items.toArray(String[]::new));
            }
            assertThat(edited.schema()).isEqualTo(selected.schema());
            assertThat(edited.sort("id").collect())
                    .isEqualTo(selected.sort("id").collect());
            assertThat(edited.join(selected, edited.col("id").equalTo(selected.col("id")))
                            .count())
                    .isEqualTo(5);
        }
    }

    @Test
    void pipesOnWideRowsAgreeWithSelectLists() {
        Random random = new Random(2);
        wide().createTempView("wide");
        StringBuilder piped = new StringBuilder("FROM wide");
        DataFrame selected = wide();
        for (int step = 0; step < 30; step++) {
            List<String> recent = List.of(selected.columns()).reversed().subList(0, 4);
            String value = VALUES.get(step % VALUES.size())
                    .replaceAll("\\bA\\b", pick(recent, random))
                    .replaceAll("\\bB\\b", pick(recent, random));
            String[] items = {"*", value + " AS n" + step, "c1 AS m" + step};
            piped.append(" |> EXTEND ").append(items[1]).append(", wide.").append(items[2]);
            selected = selected.selectExpr(items);
        }
        DataFrame rows = session.sql(piped + " |> SET n0 = m0 + 1 |> EXTEND 1 AS a, a + n0 AS b");
        selected = selected.withColumn("n0", expr("m0 + 1")).selectExpr("*", "1 AS a", "a + n0 AS b");

        assertThat(rows.schema()).isEqualTo(selected.schema());
        assertThat(rows.sort("id").collect()).isEqualTo(selected.sort("id").collect());
    }

    @Test
    void branchesOfWideRowsDoNotSeeOneAnother() {
        DataFrame trunk = wide().withColumn("a", lit(1));
        DataFrame left = trunk.withColumn("b", lit(2)).withColumnRenamed("c1", "d1");
        DataFrame right = trunk.withColumn("c", lit(3)).withColumn("A", lit(4)).withColumn("b", lit(5));

        assertThat(left.select(trunk.col("a"), col("b"), trunk.col("c1"))
                        .first()
                        .toList())
                .containsExactly(1, 2, 1L);
        assertThat(right.select("a", "b", "c", "c1").first().toList()).containsExactly(4, 5, 3, 1L);
        assertThatThrownBy(() -> left.select("c")).hasMessageStartingWith("[UNRESOLVED_COLUMN");
        assertThatThrownBy(() -> left.select("c1")).hasMessageStartingWith("[UNRESOLVED_COLUMN");
        assertThatThrownBy(() -> trunk.select("b")).hasMessageStartingWith("[UNRESOLVED_COLUMN");
        assertThatThrownBy(() -> right.select(trunk.col("a"))).hasMessageStartingWith("[CANNOT_RESOLVE_DATAFRAME");
        assertThatThrownBy(() -> right.select(left.col("c2"))).hasMessageStartingWith("[CANNOT_RESOLVE_DATAFRAME");
        assertThatThrownBy(() -> left.withColumnRenamed("c2", "D1").select("d1"))
                .hasMessageStartingWith("[AMBIGUOUS_REFERENCE");
    }

    @Test
    void aFunctionIsCalledOnceForEachRowHoweverOftenItsColumnIsRead() {
        AtomicLong calls = new AtomicLong();
        session.udf().register("next", (Long id) -> calls.incrementAndGet(), DataTypes.LongType);
        DataFrame rows = wide().withColumn("n", expr("next(id)"))
                .withColumn("a", col("n").plus(1))
                .withColumn("b", col("n").plus(2));
        assertThat(rows.filter("b - a = 1").select("a", "b").collect()).hasSize(5);
        assertThat(calls).hasValue(5);
    }

    @Test
    void queriesThatDoubleAreComputedOnce() {
        String doubling = "t0 AS (SELECT id, 0 AS n FROM range(4)), "
                + IntStream.range(0, 40)
                        .mapToObj(i -> "t%d AS (SELECT b.id, a.n + 1 AS n FROM t%d a JOIN t%d b USING (id))"
                                .formatted(i + 1, i, i))
                        .collect(joining(", "));
        DataFrame rows = session.sql("WITH " + doubling + " SELECT sum(id), sum(n) FROM t40 WHERE id > 1");
        assertThat(rows.first().toList()).containsExactly(5L, 80L);
        assertThat(session.sql("WITH " + doubling
                                + " SELECT (SELECT max(n) FROM t40 WHERE t40.id = r.id) FROM range(1) r")
                        .first()
                        .getInt(0))
                .isEqualTo(40);
        session.sql("CREATE TEMP VIEW doubled AS WITH " + doubling + " TABLE t40");
        assertThat(session.sql(
                                "WITH RECURSIVE r AS (SELECT 0 AS k UNION ALL SELECT k + 1 FROM r JOIN doubled ON k = id) TABLE r")
                        .count())
                .isEqualTo(5);
    }

    @Test
    void aColumnMayBeNestedUpToTheLimit() {
        Column deep = nested(9990, value -> value.plus(1));
        assertThat(session.range(1).select(deep).first().getLong(0)).isEqualTo(9990);
        assertThat(deep.toString()).hasSizeLessThan(1000);
        assertRefused(nested(1_000_000, value -> value.plus(1)), "nested more than 10000 levels");
    }

    @Test
    void refusesAColumnThatDoubles() {
        assertRefused(nested(60, value -> value.plus(value)), "more than 1000000 parts");
    }

    @Test
    void refusesTypesBeyondTheLimits() {
        assertThat(session.range(1).select(nested(256, value -> array(value))).collect())
                .hasSize(1);
        assertRefused(nested(257, value -> array(value)), "type is nested more than 256 levels");
        assertThatThrownBy(() -> {
                    DataFrame rows = session.range(1);
                    for (int i = 0; i < 60; i++) {
                        rows = rows.withColumn(
                                "id", struct(col("id").as("a"), col("id").as("b")));
                    }
                })
                .hasMessageContaining("[LIMIT_EXCEEDED] A type has more than");
    }

    @Test
    void refusesALongStatement() {
        assertThatThrownBy(() -> session.sql("SELECT 1" + " ".repeat(SqlParser.MAX_LENGTH)))
                .hasMessageContaining("[LIMIT_EXCEEDED] A statement may have at most 16 MB.");
    }

    private void assertRefused(Column value, String reason) {
        assertThatThrownBy(() -> session.range(1).select(value))
                .hasMessageStartingWith("[LIMIT_EXCEEDED]")
                .hasMessageContaining(reason);
    }

    private static Column nested(int levels, UnaryOperator<Column> around) {
        Column value = col("id");
        for (int level = 0; level < levels; level++) {
            value = around.apply(value);
        }
        return value;
    }

    private DataFrame wide() {
        return session.range(5)
                .select(IntStream.range(0, 80)
                        .mapToObj(
                                i -> i == 0 ? col("id") : col("id").plus(lit(i)).as("c" + i))
                        .toList());
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
