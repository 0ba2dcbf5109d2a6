package dev.mullion.dataframe;

import static dev.mullion.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.DataFrame;
import dev.mullion.Row;
import dev.mullion.RowFactory;
import dev.mullion.stream.CloseableIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;

class ActionsTest extends Frames {
    @Test
    void givesRows() {
        assertThat(users.collect())
                .containsExactly(Row.of(1, "pro"), Row.of(2, "free"), RowFactory.create(4, "free"))
                .isEqualTo(users.collectAsList());
        assertThat(users.first()).isEqualTo(Row.of(1, "pro")).isEqualTo(users.head());
        assertThat(users.take(2))
                .containsExactly(Row.of(1, "pro"), Row.of(2, "free"))
                .isEqualTo(users.head(2))
                .isEqualTo(users.takeAsList(2));
        assertThat(session.range(10_000).tail(2)).containsExactly(Row.of(9998L), Row.of(9999L));
        assertThat(users.tail(9)).hasSize(3);
        assertThat(List.of(
                        users.isEmpty(),
                        users.limit(0).isEmpty(),
                        session.emptyDataFrame().isEmpty()))
                .containsExactly(false, true, true);
        assertThatThrownBy(users.limit(0)::first).isInstanceOf(NoSuchElementException.class);
    }

    @Test
    void iteratesWithoutComputingEverything() {
        try (CloseableIterator<Row> rows = session.range(Long.MAX_VALUE).toLocalIterator()) {
            assertThat(List.of(rows.next(), rows.next())).containsExactly(Row.of(0L), Row.of(1L));
        }
        assertThat(users.toLocalIterator()).toIterable().isEqualTo(users.collect());
        assertThat(condition(() ->
                        users.select(col("id").divide(0)).toLocalIterator().forEachRemaining(row -> {})))
                .isEqualTo("DIVIDE_BY_ZERO");
    }

    @Test
    void closingTheSessionEndsAnIteratorsThread() {
        CloseableIterator<Row> rows = session.range(Long.MAX_VALUE).toLocalIterator();
        rows.next();
        session.close();
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals("mullion-query"));
        assertThat(condition(() -> rows.forEachRemaining(row -> {}))).isEqualTo("OPERATION_CANCELED");
    }

    @Test
    void visitsRowsAndPartitions() {
        List<Row> seen = new ArrayList<>();
        users.foreach(seen::add);
        assertThat(seen).isEqualTo(users.collect());
        List<Row> firsts = new ArrayList<>();
        users.union(users.offset(1)).foreachPartition(rows -> firsts.add(rows.next()));
        assertThat(firsts).containsExactly(Row.of(1, "pro"), Row.of(2, "free"));
    }

    @Test
    void shows() {
        DataFrame odd = session.sql(
                "SELECT '北京' AS city, array(1, NULL) AS a, X'0AFF' AS b, 'one\\ntwo and a long tail' AS text");
        assertThat(printed(odd::show)).isEqualTo("""
                +----+---------+-------+--------------------+
                |city|        a|      b|                text|
                +----+---------+-------+--------------------+
                |北京|[1, NULL]|[0A FF]|one\\ntwo and a lo...|
                +----+---------+-------+--------------------+

                """);
        assertThat(printed(() -> users.show(1, false))).isEqualTo("""
                +---+----+
                |id |plan|
                +---+----+
                |1  |pro |
                +---+----+
                only showing top 1 row
                """);
        assertThat(printed(() -> users.show(2, 3, true)))
                .isEqualTo(
                        "-RECORD 0---\n id   | 1   \n plan | pro \n-RECORD 1---\n id   | 2   \n plan | fre \nonly showing top 2 rows\n");
    }

    @Test
    void printsItsSchema() {
        DataFrame nested = session.sql("SELECT 1L AS id, array(named_struct('m', map('k', 1.5))) AS all");
        assertThat(printed(nested::printSchema)).isEqualTo("""
                root
                 |-- id: long (nullable = false)
                 |-- all: array (nullable = false)
                 |    |-- element: struct (containsNull = false)
                 |    |    |-- m: map (nullable = false)
                 |    |    |    |-- key: string
                 |    |    |    |-- value: decimal(2,1) (valueContainsNull = false)

                """);
        assertThat(printed(() -> nested.printSchema(1))).doesNotContain("element");
    }

    @Test
    void explainsInEveryMode() {
        DataFrame few = session.range(10).filter("id > 3");
        assertThat(printed(few::explain))
                .isEqualTo("== Physical Plan ==\nFilter id > 3\n  Range [id] from 0 until 10\n\n");
        assertThat(printed(() -> few.explain(true))).contains("== Analyzed Logical Plan ==", "== Physical Plan ==");
        assertThat(printed(() -> few.explain("formatted"))).contains("-> [id BIGINT]");
        assertThat(printed(() -> few.explain("cost"))).contains("(about 10 rows)");
        assertThat(printed(() -> few.explain("codegen"))).contains("generates no code", "Filter id > 3");
        assertThat(condition(() -> few.explain("loud"))).isEqualTo("INVALID_PARAMETER_VALUE");
    }

    @Test
    void rowsBecomeJsonWithoutTheirNulls() {
        assertThat(visits.toJSON().columns()).containsExactly("value");
        assertThat(rows(visits.filter("id > 1").toJSON()))
                .isEqualTo("[{\"id\":2,\"page\":\"home\"}] [{\"id\":3,\"seconds\":10.0}]");
    }

    @Test
    void comparesMeanings() {
        DataFrame doubled = session.range(9).withColumn("a", col("id").multiply(2));
        DataFrame renamed = session.range(9).withColumn("b", col("id").multiply(2));
        assertThat(doubled.sameSemantics(renamed)).isTrue();
        assertThat(doubled.semanticHash()).isEqualTo(renamed.semanticHash());
        assertThat(doubled.sameSemantics(
                        session.range(9).withColumn("a", col("id").plus(2))))
                .isFalse();
        assertThat(users.sameSemantics(session.createDataFrame(List.of(), users.schema())))
                .isFalse();
    }
}
