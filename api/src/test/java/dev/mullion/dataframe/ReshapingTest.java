package dev.mullion.dataframe;

import static dev.mullion.functions.aggregate;
import static dev.mullion.functions.array;
import static dev.mullion.functions.broadcast;
import static dev.mullion.functions.col;
import static dev.mullion.functions.count;
import static dev.mullion.functions.exists;
import static dev.mullion.functions.explode;
import static dev.mullion.functions.filter;
import static dev.mullion.functions.lit;
import static dev.mullion.functions.max;
import static dev.mullion.functions.posexplode;
import static dev.mullion.functions.spark_partition_id;
import static dev.mullion.functions.struct;
import static dev.mullion.functions.transform;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.Column;
import dev.mullion.DataFrame;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReshapingTest extends Frames {
    @Test
    void pivotsAndUnpivots() {
        DataFrame wide = visits.groupBy("id").pivot("page").sum("seconds");
        assertThat(wide.columns()).containsExactly("id", "null", "cart", "home");
        assertThat(sorted(wide)).isEqualTo("[1,null,5.0,3.0] [2,null,null,null] [3,10.0,null,null]");
        assertThat(visits.groupBy(visits.col("id"))
                        .pivot("page", List.of("home"))
                        .agg(count("*").as("n"), max("seconds"))
                        .columns())
                .containsExactly("id", "home_n", "home_max(seconds)");
        assertThat(rows(wide.filter("id = 1").drop("null").unpivot(new Column[] {col("id")}, "page", "seconds")))
                .isEqualTo("[1,cart,5.0] [1,home,3.0]");
    }

    @Test
    void crossTabulates() {
        DataFrame table = visits.crosstab("id", "page");
        assertThat(table.columns()).containsExactly("id_page", "cart", "home", "null");
        assertThat(sorted(table)).isEqualTo("[1,1,1,0] [2,0,1,0] [3,0,0,1]");
    }

    @Test
    void findsQuantiles() {
        DataFrame numbers = session.range(1, 101);
        assertThat(numbers.approxQuantile("id", new double[] {0, 0.5, 1}, 0)).containsExactly(1, 50, 100);
        assertThat(numbers.limit(0).stat().approxQuantile("id", new double[] {0.5}, 0.1))
                .isEmpty();
        assertThat(rows(numbers.summary("count_distinct", "25%", "max")))
                .isEqualTo("[count_distinct,100] [25%,25] [max,100]");
        assertThat(numbers.summary().select("summary").collect(String.class))
                .containsExactly("count", "mean", "stddev", "min", "25%", "50%", "75%", "max");
    }

    @Test
    void samplesWithReplacement() {
        DataFrame drawn = session.range(10_000).sample(true, 2.0, 1);
        assertThat(drawn.count()).isBetween(19_400L, 20_600L);
        assertThat(drawn.distinct().count()).isBetween(8_500L, 8_800L);
    }

    @Test
    void partitions() {
        DataFrame numbers = session.range(12);
        assertThat(partitionsOf(numbers.repartition(3))).hasSize(3).allMatch(part -> part.size() == 4);
        assertThat(partitionsOf(numbers.repartition(4).coalesce(2))).hasSize(2);
        assertThat(partitionsOf(numbers.hint("repartition", 4))).hasSize(4);
        assertThat(partitionsOf(session.range(0, 6, 1, 3)))
                .containsExactly(List.of(0L, 1L), List.of(2L, 3L), List.of(4L, 5L));
        DataFrame byKey = numbers.repartition(5, col("id").mod(2));
        assertThat(byKey.select(col("id").mod(2), spark_partition_id())
                        .distinct()
                        .count())
                .isEqualTo(2);
        assertThat(partitionsOf(numbers.repartitionByRange(2, col("id").desc()).sortWithinPartitions("id")))
                .containsExactly(List.of(6L, 7L, 8L, 9L, 10L, 11L), List.of(0L, 1L, 2L, 3L, 4L, 5L));
    }

    @Test
    void aHintChangesNoAnswer() {
        assertThat(sorted(visits.join(broadcast(users), "id").hint("unknown", "x")))
                .isEqualTo(sorted(visits.join(users, "id")));
    }

    @Test
    void worksOnNestedValues() {
        DataFrame one = session.range(1)
                .select(
                        array(lit(3), lit(1)).as("a"),
                        struct(lit(1).as("x"), lit(2).as("y")).as("s"));
        Column a = col("a");
        assertThat(rows(one.select(
                        transform(a, (x, i) -> x.multiply(i)),
                        filter(a, x -> exists(a, y -> y.gt(x))),
                        aggregate(a, lit(0), Column::plus))))
                .isEqualTo("[[0, 1],[1],4]");
        assertThat(rows(one.select(
                        a.getItem(1),
                        col("s").getField("y"),
                        col("s").withField("z", lit(3)).dropFields("x"))))
                .isEqualTo("[1,2,[2,3]]");
        assertThat(rows(one.select(posexplode(a).as(new String[] {"i", "v"})).filter("i = 1")))
                .isEqualTo("[1,1]");
        assertThat(rows(one.withColumn("a", explode(a)).select("a"))).isEqualTo("[3] [1]");
    }

    @Test
    void unitesNestedFieldsByName() {
        DataFrame left = session.sql("SELECT array(named_struct('x', 1, 'y', 2)) AS a");
        DataFrame right = session.sql("SELECT array(named_struct('z', 5, 'x', 3), NULL) AS a");
        assertThat(rows(left.unionByName(right, true))).isEqualTo("[[[1,2,null]]] [[[3,null,5], null]]");
    }

    @Test
    void takesParametersAsValues() {
        String text = "x' OR '1' = '1";
        assertThat(rows(session.sql("SELECT ? + 1, ?", 41, text))).isEqualTo("[42," + text + "]");
        assertThat(rows(session.sql(
                        "SELECT year(:day), :twice", Map.of("day", LocalDate.EPOCH, "twice", lit(2).multiply(2)))))
                .isEqualTo("[1970,4]");
    }

    private static List<List<Long>> partitionsOf(DataFrame frame) {
        List<List<Long>> partitions = new ArrayList<>();
        frame.foreachPartition(rows -> {
            partitions.add(new ArrayList<>());
            rows.forEachRemaining(row -> partitions.getLast().add(row.getLong(0)));
        });
        return partitions;
    }
}
