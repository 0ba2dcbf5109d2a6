package dev.mullion.dataframe;

import static dev.mullion.functions.col;
import static dev.mullion.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mullion.DataFrame;
import dev.mullion.Row;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StatisticsTest extends Frames {
    private final DataFrame gaps =
            visits.union(session.createDataFrame(List.of(Row.of(null, null, Double.NaN)), visits.schema()));

    @Test
    void dropsMissingValues() {
        assertThat(rows(gaps.dropna())).isEqualTo("[1,home,3.0] [1,cart,5.0]");
        assertThat(gaps.dropna("all").count()).isEqualTo(4);
        assertThat(gaps.dropna(1, "page", "seconds").count()).isEqualTo(4);
        assertThat(gaps.na().drop(3).count()).isEqualTo(2);
        assertThat(rows(gaps.na().drop(new String[] {"seconds"}).select("id"))).isEqualTo("[1] [1] [3]");
    }

    @Test
    void fillsMissingValues() {
        assertThat(rows(gaps.offset(2).fillna(1.5))).isEqualTo("[2,home,1.5] [3,null,10.0] [1,null,1.5]");
        assertThat(rows(gaps.offset(4).fillna(0, "ID", "page").na().fill("?"))).isEqualTo("[0,?,NaN]");
        assertThat(rows(gaps.offset(4).fillna(Map.of("page", 7, "seconds", "2"))))
                .isEqualTo("[null,7,2.0]");
        assertThat(condition(() -> gaps.fillna(0, "nope"))).isEqualTo("UNRESOLVED_COLUMN.WITH_SUGGESTION");
    }

    @Test
    void replacesValues() {
        assertThat(rows(visits.replace(3, 30).select("id", "seconds")))
                .isEqualTo("[1,30.0] [1,5.0] [2,null] [30,10.0]");
        assertThat(rows(users.replace("free", null, "plan"))).isEqualTo("[1,pro] [2,null] [4,null]");
        assertThat(rows(users.replace("id", Map.of(1, 2, 2, 1)))).isEqualTo("[2,pro] [1,free] [4,free]");
    }

    @Test
    void relatesColumns() {
        DataFrame line =
                session.range(4).withColumn("down", col("id").multiply(-2)).withColumn("flat", lit(1));
        assertThat(line.corr("id", "down")).isCloseTo(-1, within(1e-12));
        assertThat(line.stat().corr("id", "flat", "pearson")).isNaN();
        assertThat(line.cov("id", "down")).isCloseTo(-10.0 / 3, within(1e-12));
        assertThat(condition(() -> users.cov("id", "plan"))).isEqualTo("INVALID_PARAMETER_VALUE");
    }

    @Test
    void findsFrequentItems() {
        assertThat(rows(visits.freqItems(new String[] {"id", "page"}, 0.5))).isEqualTo("[[1],[home]]");
        assertThat(users.freqItems("plan").first().<List<String>>getAs("plan_freqItems"))
                .containsExactly("free", "pro");
    }

    @Test
    void describes() {
        assertThat(rows(visits.describe("seconds", "page")))
                .isEqualTo(
                        "[count,3,3] [mean,6.0,null] [stddev,3.605551275463989,null] [min,3.0,cart] [max,10.0,home]");
        assertThat(visits.describe().columns()).containsExactly("summary", "id", "page", "seconds");
    }
}
