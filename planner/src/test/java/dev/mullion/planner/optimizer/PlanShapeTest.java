package dev.mullion.planner.optimizer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.mullion.columns.setting.Settings;
import dev.mullion.planner.explain.PlanText;
import dev.mullion.planner.plan.Plan;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each paragraph of plans.txt is a comment that says what it shows, a query, and its optimized plan. */
class PlanShapeTest {
    @TestFactory
    Stream<DynamicTest> optimizes() throws IOException {
        try (InputStream file = PlanShapeTest.class.getResourceAsStream("plans.txt")) {
            return Stream.of(new String(file.readAllBytes(), UTF_8).split("\n\n"))
                    .map(paragraph -> paragraph.strip().split("\n", 3))
                    .map(parts -> dynamicTest(parts[0], () -> check(parts[1], parts[2] + "\n")));
        }
    }

    private static void check(String sql, String expected) {
        Plan analyzed = Shop.analyze(sql);
        Plan optimized = Optimizer.optimize(analyzed, Settings.DEFAULTS);
        assertThat(PlanText.of(optimized)).as(sql).isEqualTo(expected);
        assertThat(optimized.columns())
                .as("ids, names, types and nullability")
                .hasToString(analyzed.columns().toString());
    }
}
