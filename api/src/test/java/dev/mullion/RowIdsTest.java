package dev.mullion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Spark's recorded answers cannot show of the functions that take a row's id. */
class RowIdsTest {
    @Test
    void seededValuesDoNotDependOnBatchesOrThreads() {
        String query = """
                SELECT monotonically_increasing_id(), rand(1), randn(2), randstr(3, 3), uuid(4), shuffle(array(1, 2, 3), 5)
                FROM (SELECT id % 700 FROM range(1400) GROUP BY 1 UNION ALL SELECT * FROM range(600))""";
        assertThat(rows(query, "mullion.batch.size=7", "mullion.threads=4"))
                .hasSize(1300)
                .isEqualTo(rows(query, "mullion.threads=1"));
    }

    @Test
    void aValueBelongsToItsRowInAnyOrder() {
        String values =
                "SELECT id, rand(1) + randn(2), row_number() OVER (ORDER BY %s) > 0 FROM range(900) ORDER BY id";
        assertThat(rows(values.formatted("id % 7, -id"))).isEqualTo(rows(values.formatted("id")));
    }

    @Test
    void eachPartHasItsOwnIdsAndValues() {
        assertThat(rows("""
                        SELECT count(DISTINCT spark_partition_id()), count(DISTINCT monotonically_increasing_id()),
                               count(DISTINCT rand(1)), max(monotonically_increasing_id())
                        FROM (SELECT * FROM range(50) UNION ALL SELECT * FROM range(50))""")).containsExactly(List.of("2", "100", "100", String.valueOf((1L << 33) + 49)));
    }

    @Test
    void unseededCallsDifferButAKeyIsItsItem() {
        assertThat(rows("SELECT count_if(rand() = rand()) FROM range(100)")).containsExactly(List.of("0"));
        assertThat(rows("SELECT uuid()")).isNotEqualTo(rows("SELECT uuid()"));
        assertThat(rows("SELECT rand() < 0.5 AS heads FROM range(200) GROUP BY heads"))
                .containsExactlyInAnyOrder(List.of("true"), List.of("false"));
    }

    @Test
    void uuidsAreDistinctAndOfVersion4() {
        assertThat(rows("SELECT uuid(1) FROM range(500)"))
                .doesNotHaveDuplicates()
                .map(row -> UUID.fromString(row.getFirst()))
                .allMatch(uuid -> uuid.version() == 4 && uuid.variant() == 2);
    }

    @Test
    void everyShuffleIsAsLikely() {
        assertThat(rows("SELECT count(*) FROM range(6000) GROUP BY shuffle(array(1, 2, 3), 1)"))
                .hasSize(6)
                .allSatisfy(row -> assertThat(Integer.parseInt(row.getFirst())).isBetween(900, 1100));
    }

    @Test
    void otherConditionsStillMakeAJoin() {
        assertThat(rows("SELECT count(*) FROM range(200000) a, range(200000) b WHERE rand() < 2 AND a.id = b.id"))
                .containsExactly(List.of("200000"));
    }

    @Test
    void aStreamKeepsItsTimeThroughRandomColumns(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), "0\n500\n5000\n10\n");
        try (Session session =
                Session.builder().config("execution.runtime-mode", "streaming").create()) {
            session.execute("""
                    CREATE TABLE t (millis BIGINT, id AS uuid(), ts AS TO_TIMESTAMP_LTZ(millis, 3), WATERMARK FOR ts AS ts)
                    WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'csv')""".formatted(file));
            assertThat(TextRows.of(session.execute("""
                            SELECT count(DISTINCT id), max(monotonically_increasing_id()), monotonically_increasing_id()
                            FROM t WHERE rand() < 2 GROUP BY TUMBLE(ts, INTERVAL '1' SECOND)""")))
                    .containsExactly(List.of("2", "1", "0"), List.of("1", "2", "1"));
            assertThatThrownBy(() -> TextRows.of(session.execute("SELECT count(*), rand() FROM t")))
                    .hasMessageContaining("Rows that are updated");
        }
    }

    private static List<List<String>> rows(String query, String... settings) {
        try (Session session = Session.builder().create()) {
            for (String setting : settings) {
                session.execute("SET " + setting);
            }
            return TextRows.of(session.execute(query));
        }
    }
}
