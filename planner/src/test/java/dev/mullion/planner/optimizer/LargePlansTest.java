package dev.mullion.planner.optimizer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.setting.Settings;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.planner.explain.PlanText;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LargePlansTest {
    @Test
    void filtersAndPrunesEachOfAThousandUnionInputs() {
        String union = repeat(1000, " UNION ALL ", i -> "SELECT id, note, " + i + " AS part FROM sales");
        String plan = optimize("SELECT id FROM (" + union + ") WHERE id > 5 AND part < 900");
        assertThat(plan.lines().filter(line -> line.matches("  Scan sales \\[id#\\d+] where id#\\d+ > 5")))
                .hasSize(900);
    }

    @Test
    void keepsOneOfFiveThousandColumns() {
        String wide = repeat(5000, ", ", i -> "n + " + i + " AS c" + i);
        assertThat(optimize("SELECT c4321 FROM (SELECT * FROM (SELECT " + wide + " FROM sales) WHERE c7 > 0)"))
                .isEqualTo("Project [n + 4321 AS c4321]\n  Scan sales [n] where (n + 7) > 0\n");
    }

    @Test
    void doesNotDoubleAnExpressionAtEachProjection() {
        String chain = "SELECT n + n AS n FROM (".repeat(100) + "TABLE sales" + ")".repeat(100);
        String plan = optimize("SELECT n FROM (" + chain + ") WHERE n > 0");
        assertThat(plan.split(" \\+ ")).as("pieces between additions").hasSizeBetween(100, 300);
    }

    @Test
    void keepsTheExpressionsOfAnyChainShallow() {
        Plan plan = Shop.analyze("SELECT n + 1 FROM sales");
        Call sum = (Call) plan.expressions().getFirst();
        for (int i = 0; i < 500; i++) {
            Expression next = sum.withChildren(List.of(plan.columns().getFirst(), Literal.of(1)));
            plan = new Project(plan, List.of(new Named<>(Column.fresh("n", next), next)));
        }
        assertThat(PlanText.of(Optimizer.optimize(plan, Settings.DEFAULTS)).lines())
                .hasSizeBetween(5, 20)
                .allSatisfy(line -> assertThat(line).hasSizeLessThan(500));
    }

    @Test
    void ordersAHundredJoinsWithoutACrossProduct() {
        String tables =
                repeat(100, ", ", i -> (i % 2 == 0 ? "sales t" : "(SELECT shop_id id FROM shops) t") + i * 7 % 100);
        String plan = optimize("SELECT count(*) FROM " + tables + " WHERE "
                + repeat(99, " AND ", i -> "t" + i + ".id = t" + (i + 1) + ".id"));

        assertThat(plan.lines().filter(line -> line.contains("Join inner on"))).hasSize(99);
    }

    private static String optimize(String sql) {
        return PlanText.of(Optimizer.optimize(Shop.analyze(sql), Settings.DEFAULTS));
    }

    private static String repeat(int count, String separator, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(joining(separator));
    }
}
