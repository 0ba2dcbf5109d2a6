package dev.mullion.planner.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.setting.Settings;
import dev.mullion.planner.optimizer.Optimizer;
import dev.mullion.planner.optimizer.Shop;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanTextTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "NULL",
                "-1.50",
                "'it\\'s\\n'",
                "X'00FF'",
                "DATE '2024-02-29'",
                "TIMESTAMP '2024-02-29 10:00:00.5Z'",
                "TIMESTAMP_NTZ '2024-02-29 10:00:00'",
                "INTERVAL '90' MINUTE",
                "(n + 1) * shop",
                "((n > 1) IS NULL OR note IS NOT NULL) AND NOT (n = 2)",
                "CASE WHEN n > 1 THEN coalesce(n, 0) ELSE NULL END",
                "CAST(note AS DECIMAL(5,2))"
            })
    void showsAnExpressionAsItIsWritten(String sql) {
        assertThat(explain("SELECT " + sql + " AS v FROM sales")).startsWith("Project [" + sql + " AS v]\n");
    }

    @Test
    void numbersOnlyTheColumnsThatShareAName() {
        assertThat(explain("SELECT a.label AS `a b` FROM regions a JOIN regions b USING (region_id)"))
                .contains("Scan regions [region_id#1, label]", "Scan regions [region_id#2]", "label AS `a b`");
    }

    @Test
    void showsOnlyTheFirstRowsOfValues() {
        assertThat(explain("VALUES (1), (2), (3), (4), (5)")).isEqualTo("Values [col1] (1), (2), (3) and 2 more\n");
    }

    private static String explain(String sql) {
        return PlanText.of(Optimizer.optimize(Shop.analyze(sql), Settings.DEFAULTS));
    }
}
