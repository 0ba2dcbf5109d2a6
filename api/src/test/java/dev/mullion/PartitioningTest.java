package dev.mullion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What the recorded cases are too small to show: partitions of many rows, and the side that a hint marks. */
class PartitioningTest {
    private static final String ROWS = "(SELECT id, id % 1000 AS k FROM range(0, 150000, 1, 3))";

    private final Session session = Session.builder().create();

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void rowsAreDealtEvenlyToAnyNumberOfPartitions() {
        assertThat(rows(
                        "SELECT count(*), min(p), max(p), min(n), max(n), sum(total) FROM (SELECT p, count(*) n, sum(id) total FROM "
                                + numbered("REPARTITION(200)") + " GROUP BY p)"))
                .containsExactly("200|0|199|750|750|11249925000");
    }

    @Test
    void rangesAreInOrderAndKeepEqualKeysTogether() {
        assertThat(rows("SELECT p, min(k), max(k), count(*) FROM " + numbered("REPARTITION_BY_RANGE(4, k)")
                        + " GROUP BY p ORDER BY p"))
                .containsExactly("0|0|249|37500", "1|250|499|37500", "2|500|749|37500", "3|750|999|37500");
    }

    @Test
    void stringsWithALongCommonStartAreSortedInManyRanges() {
        Comparator<String> ascending = Comparator.nullsFirst(Comparator.naturalOrder());
        for (String direction : List.of("ASC", "DESC")) {
            List<Row> rows = session.sql("""
                    SELECT k, spark_partition_id() p FROM (
                      SELECT if(id %% 50 = 0, NULL, 'https://example.org/items/' || (id * 7919 %% 150000)) k
                      FROM range(150000) ORDER BY k %s)""".formatted(direction)).collect();

            assertThat(rows.stream().map(row -> (String) row.get(0)).toList())
                    .hasSize(150_000)
                    .isSortedAccordingTo(direction.equals("ASC") ? ascending : ascending.reversed());
            assertThat(rows.stream().map(row -> row.get(1)).distinct().toList()).hasSizeGreaterThan(3);
        }
    }

    @Test
    void coalescingJoinsNeighboursAndMakesNoNewPartition() {
        String bounds = "SELECT p, min(id), max(id) FROM %s GROUP BY p ORDER BY p";

        assertThat(rows(bounds.formatted(numbered("COALESCE(2)")))).containsExactly("0|0|49999", "1|50000|149999");
        assertThat(rows(bounds.formatted(numbered("COALESCE(9)")))).hasSize(3);
    }

    @Test
    void clusteringPutsEachKeyInOneRun() {
        List<String> keys = rows("SELECT k FROM " + ROWS + " CLUSTER BY k");

        assertThat(keys).hasSize(150_000);
        assertThat(IntStream.range(1, keys.size()).filter(row -> !keys.get(row).equals(keys.get(row - 1))))
                .hasSize(999);
    }

    @Test
    void aSortWithinPartitionsLeavesThemApart() {
        assertThat(rows("SELECT id FROM range(0, 6, 1, 2) SORT BY id DESC"))
                .containsExactly("2", "1", "0", "5", "4", "3");
    }

    @Test
    void theSideThatAHintMarksBecomesTheJoinsTable() {
        String plan = "EXPLAIN SELECT %s * FROM range(5000) small JOIN range(9000) big ON small.id = big.id";

        assertThat(rows(plan.formatted("")).toString()).containsSubsequence("until 9000", "until 5000");
        assertThat(rows(plan.formatted("/*+ BROADCAST(big) */")).toString())
                .containsSubsequence("until 5000", "Broadcast", "until 9000");
    }

    @Test
    void aCountOutOfBoundsIsRefused() {
        assertThatThrownBy(() -> rows("SELECT /*+ REPARTITION(0) */ 1")).hasMessageContaining("at least 1");
        assertThatThrownBy(() -> rows("SELECT /*+ REPARTITION(10001) */ 1")).hasMessageContaining("at most 10000");
    }

    private static String numbered(String hint) {
        return "(SELECT *, spark_partition_id() AS p FROM (SELECT /*+ " + hint + " */ * FROM " + ROWS + "))";
    }

    private List<String> rows(String sql) {
        return TextRows.joined(session.execute(sql));
    }
}
