package dev.mullion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainAnalyzeTest {
    @AutoClose
    final Session session = Session.builder().master("local[2]").create();

    private record Line(long rows, String time, String memory, String spill) {}

    @Test
    void countsTheRowsOfEachOperator() {
        String text = analyze(
                "SELECT id % 7 AS k, count(*) FROM range(100000) WHERE id % 10 = 0 GROUP BY k ORDER BY k LIMIT 3");

        assertThat(line(text, "read: Range").rows).isEqualTo(100_000);
        assertThat(line(text, "filter: Filter").rows).isEqualTo(10_000);
        assertThat(line(text, "(by key) ").rows).isEqualTo(7);
        assertThat(line(text, "limit: Limit 3").rows).isEqualTo(3);
        assertThat(line(text, "filter: Filter").time).matches("[\\d.]+ m?s");
        assertThat(text).endsWith("spilled 0 B.");
    }

    @Test
    void tellsWhichOperatorHoldsMemoryAndWhichSpills() {
        String query = "SELECT id FROM range(400000) WHERE id % 2 = 0 ORDER BY -id";
        String inMemory = analyze(query);
        session.conf().set("mullion.memory.limit", "1m");
        String spilled = analyze(query);

        assertThat(line(inMemory, "sort: Sort").memory).endsWith(" MB");
        assertThat(line(inMemory, "sort: Sort").spill).isEqualTo("-");
        assertThat(line(spilled, "sort: Sort").spill).endsWith(" MB");
        assertThat(line(spilled, "sort: Sort").rows).isEqualTo(200_000);
        assertThat(line(spilled, "filter: Filter").spill).isEqualTo("-");
    }

    @Test
    void sumsTheLevelsOfARecursion() {
        String text =
                analyze("WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t WHERE n < 9) SELECT * FROM t");

        assertThat(line(text, "recursion").rows).isEqualTo(9);
        assertThat(line(text, "filter: Filter").rows).isEqualTo(8);
    }

    @Test
    void measuresAQueryThatNeedsALargeStack() {
        assertThat(line(analyze("SELECT id" + " + id".repeat(200) + " FROM range(10)"), "project").rows)
                .isEqualTo(10);
    }

    @Test
    void carriesOutAnInsertOnce(@TempDir Path folder) {
        session.conf().set("spark.sql.warehouse.dir", folder.toString());
        session.sql("CREATE TABLE t (id BIGINT)");

        assertThat(analyze("INSERT INTO t SELECT id FROM range(50)")).contains("Insert into");
        assertThat(session.table("t").count()).isEqualTo(50);
    }

    @Test
    void measuresAStreamThatEndsAndRefusesOneThatDoesNot() {
        session.sql("CREATE TABLE some (n INT) WITH ('connector' = 'datagen', 'number-of-rows' = '500')");
        session.sql("CREATE TABLE endless (n INT) WITH ('connector' = 'datagen')");
        session.sql("SET 'execution.runtime-mode' = 'streaming'");

        assertThat(line(analyze("SELECT n + 1 FROM some"), "read: Scan").rows).isEqualTo(500);
        assertThat(analyze("SELECT n FROM endless LIMIT 5")).endsWith("Late rows: 0.");
        assertThatThrownBy(() -> analyze("SELECT n FROM endless")).hasMessageContaining("needs a statement that ends");
        assertThatThrownBy(() -> analyze("SELECT count(n) FROM endless LIMIT 5"))
                .hasMessageContaining("needs a statement that ends");
    }

    private String analyze(String statement) {
        return session.sql("EXPLAIN ANALYZE " + statement).first().getString(0);
    }

    private static Line line(String text, String operator) {
        assertThat(text).contains(operator);
        String line =
                text.lines().filter(each -> each.contains(operator)).findFirst().orElseThrow();
        return new Line(
                Long.parseLong(line.substring(0, 13).strip().replace(",", "")),
                line.substring(13, 24).strip(),
                line.substring(24, 34).strip(),
                line.substring(34, 44).strip());
    }
}
