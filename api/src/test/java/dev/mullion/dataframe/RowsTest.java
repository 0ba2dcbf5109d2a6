package dev.mullion.dataframe;

import static dev.mullion.functions.asc_nulls_last;
import static dev.mullion.functions.col;
import static dev.mullion.functions.count;
import static dev.mullion.functions.countDistinct;
import static dev.mullion.functions.desc;
import static dev.mullion.functions.grouping_id;
import static dev.mullion.functions.lit;
import static dev.mullion.functions.max;
import static dev.mullion.functions.session_window;
import static dev.mullion.functions.sum;
import static dev.mullion.functions.timestamp_seconds;
import static dev.mullion.functions.window;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.DataFrame;
import dev.mullion.GroupedData;
import dev.mullion.columns.type.Field;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RowsTest extends Frames {
    @Test
    void filtersAndLimits() {
        assertThat(rows(users.filter(col("id").gt(1))
                        .where("plan = 'free'")
                        .where(users.col("id").lt(4))))
                .isEqualTo("[2,free]");
        assertThat(rows(users.offset(1).limit(1))).isEqualTo("[2,free]");
    }

    @Test
    void sorts() {
        assertThat(rows(visits.sort("page", "id").select("id"))).isEqualTo("[3] [1] [1] [2]");
        assertThat(rows(visits.orderBy(desc("seconds")).select("seconds"))).isEqualTo("[10.0] [5.0] [3.0] [null]");
        assertThat(rows(visits.orderBy(col("seconds").desc_nulls_first()).select("id")))
                .isEqualTo("[2] [3] [1] [1]");
        assertThat(rows(visits.sort(asc_nulls_last("page"), col("id").desc()).select("id")))
                .isEqualTo("[1] [2] [1] [3]");
        assertThat(rows(visits.groupBy("id").agg(max("page")).orderBy(count("*").desc(), col("id"))))
                .isEqualTo("[1,home] [2,home] [3,null]");
    }

    @Test
    void filtersAndSortsByAColumnThatWasDropped() {
        DataFrame pages = visits.select("page", "id")
                .withColumn("id", col("id").multiply(100))
                .filter("page IS NOT NULL");
        assertThat(rows(pages.filter("seconds > 4 AND id = 100"))).isEqualTo("[cart,100]");
        assertThat(rows(pages.sort(desc("seconds")))).isEqualTo("[cart,100] [home,100] [home,200]");
        assertThat(rows(pages.filter(visits.col("id").equalTo(2)))).isEqualTo("[home,200]");
        assertThat(condition(() -> pages.distinct().filter("seconds > 4")))
                .isEqualTo("UNRESOLVED_COLUMN.WITH_SUGGESTION");
    }

    @Test
    void dropsDuplicates() {
        assertThat(sorted(visits.select("id").distinct())).isEqualTo("[1] [2] [3]");
        assertThat(sorted(visits.dropDuplicates("id").select(visits.col("page"))))
                .isEqualTo("[home] [home] [null]");
        assertThat(visits.union(visits).dropDuplicates().count()).isEqualTo(4);
        assertThat(session.range(2)
                        .withColumn("k", lit(0))
                        .dropDuplicates("k")
                        .schema()
                        .fields())
                .noneMatch(Field::nullable);
        assertThat(condition(() -> visits.dropDuplicates("nope"))).isEqualTo("UNRESOLVED_COLUMN_AMONG_FIELD_NAMES");
    }

    @Test
    void groups() {
        assertThat(sorted(visits.groupBy("id").count())).isEqualTo("[1,2] [2,1] [3,1]");
        assertThat(sorted(visits.groupBy(col("id").mod(2).as("odd"), lit(7)).agg(sum("seconds"))))
                .isEqualTo("[0,7,null] [1,7,18.0]");
        assertThat(visits.groupBy("page").sum().columns()).containsExactly("page", "sum(id)", "sum(seconds)");
        GroupedData all = visits.groupBy();
        assertThat(Stream.of(all.avg("seconds"), all.mean("id"), all.min("id"), all.max("id"))
                        .map(Frames::rows))
                .containsExactly("[6.0]", "[1.75]", "[1]", "[3]");
        assertThat(rows(visits.agg(Map.of("seconds", "mean")))).isEqualTo("[6.0]");
        assertThat(rows(visits.agg(lit(1)))).isEqualTo("[1]");
    }

    @Test
    void groupsBySets() {
        assertThat(sorted(users.rollup("plan", "id").count()))
                .isEqualTo("[free,2,1] [free,4,1] [free,null,2] [null,null,3] [pro,1,1] [pro,null,1]");
        assertThat(sorted(users.limit(1).cube("plan", "id").agg(grouping_id())))
                .isEqualTo("[null,1,2] [null,null,3] [pro,1,0] [pro,null,1]");
        assertThat(sorted(users.groupingSets(List.of(List.of(col("plan")), List.of()), col("plan"))
                        .count()))
                .isEqualTo("[free,2] [null,3] [pro,1]");
    }

    @Test
    void groupsByTimeWindows() {
        DataFrame events = session.range(5)
                .select(timestamp_seconds(col("id").multiply(col("id"))).as("time"));
        assertThat(sorted(events.groupBy(window(col("time"), "10 seconds"))
                        .count()
                        .select("window.start", "count")))
                .isEqualTo("[1970-01-01T00:00:00Z,4] [1970-01-01T00:00:10Z,1]");
        assertThat(sorted(
                        events.groupBy(session_window(col("time"), "4 seconds").as("s"))
                                .count()
                                .select("count")))
                .isEqualTo("[1] [1] [3]");
    }

    @Test
    void samples() {
        DataFrame numbers = session.range(20_000);
        assertThat(numbers.sample(0.1, 7).count()).isBetween(1800L, 2200L);
        assertThat(rows(numbers.sample(0.001, 7)))
                .isEqualTo(rows(numbers.sample(false, 0.001, 7)))
                .isNotEqualTo(rows(numbers.sample(0.001, 8)));
        DataFrame unseeded = numbers.sample(0.5);
        assertThat(unseeded.exceptAll(unseeded).count()).isZero();
        assertThat(condition(() -> numbers.sample(1.5))).isEqualTo("INVALID_FRACTION_OF_ROWS");
        DataFrame byDigit = numbers.withColumn("digit", col("id").mod(10)).sampleBy("digit", Map.of(0, 1.0, 1, 0.5), 3);
        assertThat(byDigit.filter("digit = 0").count()).isEqualTo(2000);
        assertThat(byDigit.filter("digit > 0").count()).isBetween(900L, 1100L);
    }

    @Test
    void splitsAtRandomWithoutLossOrOverlap() {
        DataFrame[] parts = session.range(20_000).groupBy(col("id")).count().randomSplit(new double[] {3, 1}, 5);
        assertThat(parts[0].count()).isBetween(14_700L, 15_300L);
        assertThat(rows(parts[0].union(parts[1]).agg(count("*"), countDistinct("id"))))
                .isEqualTo("[20000,20000]");
    }
}
