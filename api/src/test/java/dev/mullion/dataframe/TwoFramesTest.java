package dev.mullion.dataframe;

import static dev.mullion.functions.col;
import static dev.mullion.functions.lit;
import static dev.mullion.functions.max;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.DataFrame;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class TwoFramesTest extends Frames {
    @Test
    void joinsInEveryWay() {
        DataFrame ids = visits.select("id").distinct();
        Function<String, String> join = kind -> sorted(ids.join(users, "id", kind));
        assertThat(join.apply("inner")).isEqualTo("[1,pro] [2,free]").isEqualTo(sorted(ids.join(users, List.of("id"))));
        assertThat(join.apply("left_outer")).isEqualTo("[1,pro] [2,free] [3,null]");
        assertThat(join.apply("right")).isEqualTo("[1,pro] [2,free] [4,free]");
        assertThat(join.apply("outer")).isEqualTo("[1,pro] [2,free] [3,null] [4,free]");
        assertThat(join.apply("leftsemi")).isEqualTo("[1] [2]");
        assertThat(join.apply("anti")).isEqualTo("[3]");
        assertThat(ids.crossJoin(users).count())
                .isEqualTo(9)
                .isEqualTo(ids.join(users).count());
        assertThat(condition(() -> ids.join(users, "id", "sideways"))).isEqualTo("UNSUPPORTED_JOIN_TYPE");
    }

    @Test
    void referencesTellEqualNamesApart() {
        DataFrame joined = visits.join(users, visits.col("id").equalTo(users.col("id")), "right");
        assertThat(sorted(joined.select(visits.col("id"), users.col("id")).distinct()))
                .isEqualTo("[1,1] [2,2] [null,4]");
        assertThat(joined.drop(visits.col("id")).columns()).containsExactly("page", "seconds", "id", "plan");
        assertThat(joined.select(users.col("*")).columns()).containsExactly("id", "plan");
        assertThat(joined.withColumn("n", lit(1)).columns())
                .containsExactly("id", "page", "seconds", "id", "plan", "n");
        assertThat(condition(() -> joined.select("id"))).isEqualTo("AMBIGUOUS_REFERENCE");
        assertThat(sorted(
                        visits.join(users, "id", "left").filter(users.col("id").isNull())))
                .isEqualTo("[3,null,10.0,null]");
    }

    @Test
    void joinsWithItself() {
        DataFrame free = users.filter("plan = 'free'");
        assertThat(sorted(users.join(free, users.col("id").gt(free.col("id"))).select(users.col("id"), free.col("id"))))
                .isEqualTo("[4,2]");
        assertThat(sorted(users.as("a")
                        .join(users.as("b"), col("a.id").multiply(2).equalTo(col("b.id")))
                        .select("a.id", "b.id")))
                .isEqualTo("[1,2] [2,4]");
        assertThat(users.join(users, users.col("plan").equalTo(users.col("plan")))
                        .count())
                .isEqualTo(5);
        assertThat(condition(() -> users.join(users, users.col("id").lt(users.col("id")))))
                .isEqualTo("AMBIGUOUS_COLUMN_REFERENCE");
        assertThat(condition(() -> free.crossJoin(users.limit(1)).select(users.col("id"))))
                .isEqualTo("AMBIGUOUS_COLUMN_REFERENCE");
    }

    @Test
    void combinesAsSets() {
        DataFrame left = session.createDataFrame(List.of(1, 1, 1, 2, 3));
        DataFrame right = session.createDataFrame(List.of(1, 1, 3, 4));
        assertThat(rows(left.union(right).filter(left.col("value").gt(2)))).isEqualTo("[3] [3] [4]");
        assertThat(left.unionAll(right).count()).isEqualTo(9);
        assertThat(sorted(left.intersect(right))).isEqualTo("[1] [3]");
        assertThat(sorted(left.intersectAll(right))).isEqualTo("[1] [1] [3]");
        assertThat(sorted(left.subtract(right))).isEqualTo("[2]").isEqualTo(sorted(left.except(right)));
        assertThat(sorted(left.exceptAll(right))).isEqualTo("[1] [2]");
    }

    @Test
    void unitesByName() {
        assertThat(rows(users.limit(1).unionByName(users.select("plan", "id").offset(2))))
                .isEqualTo("[1,pro] [4,free]");
        assertThat(rows(users.limit(1).unionByName(visits.limit(1), true)))
                .isEqualTo("[1,pro,null,null] [1,null,home,3.0]");
        assertThat(condition(() -> users.unionByName(visits))).isEqualTo("UNRESOLVED_COLUMN_AMONG_FIELD_NAMES");
    }

    @Test
    void servesAsASubquery() {
        assertThat(rows(users.filter(
                        col("id").gt(visits.agg(max("id")).scalar()).and(visits.exists()))))
                .isEqualTo("[4,free]");
    }
}
