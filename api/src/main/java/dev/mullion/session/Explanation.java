package dev.mullion.session;

import dev.mullion.columns.setting.Settings;
import dev.mullion.planner.estimate.Estimates;
import dev.mullion.planner.explain.PlanText;
import dev.mullion.planner.optimizer.KeyFilters;
import dev.mullion.planner.optimizer.Optimizer;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Insertion;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.syntax.LargeStack;
import dev.mullion.planner.syntax.Statement;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The text of EXPLAIN. */
public final class Explanation {
    /** The headings are Spark's, since programs look for them. */
    public static final String PHYSICAL = "== Physical Plan ==\n";

    private Explanation() {}

    /** The plan as it was written, and as it runs. */
    public static String extended(String analyzed, String optimized) {
        return "== Analyzed Logical Plan ==\n" + analyzed.stripTrailing() + "\n\n" + PHYSICAL + optimized;
    }

    public static String of(Plan analyzed, Statement.ExplainMode mode, Settings settings) {
        return Faults.named(() -> LargeStack.call(() -> of(mode, text -> text.apply(analyzed), settings)));
    }

    public static String of(List<Insertion> insertions, Statement.ExplainMode mode, Settings settings) {
        return LargeStack.call(() -> of(
                mode,
                text -> insertions.stream()
                        .map(insertion -> "Insert into " + insertion.table().description() + "\n"
                                + text.apply(insertion.rows()).indent(2))
                        .collect(Collectors.joining())
                        .stripTrailing(),
                settings));
    }

    /** @param statement writes the statement, given how to write each of its analyzed plans */
    private static String of(
            Statement.ExplainMode mode, Function<Function<Plan, String>, String> statement, Settings settings) {
        Function<Function<Plan, String>, String> optimized =
                text -> statement.apply(plan -> text.apply(Optimizer.optimize(plan, settings)));
        return switch (mode) {
            case SIMPLE -> optimized.apply(plan -> withKeyFilters(plan, settings));
            case EXTENDED ->
                extended(statement.apply(PlanText::of), optimized.apply(plan -> withKeyFilters(plan, settings)));
            case FORMATTED -> optimized.apply(plan -> PlanText.of(plan, node -> "  -> " + outputs(node)));
            case COST -> {
                Estimates estimates = new Estimates();
                yield optimized.apply(
                        plan -> PlanText.of(plan, node -> "  (about " + Math.round(estimates.rows(node)) + " rows)"));
            }
            case CODEGEN ->
                "Mullion generates no code for a query. It runs these steps on vectors:\n"
                        + optimized.apply(PlanText::of);
        };
    }

    private static String withKeyFilters(Plan plan, Settings settings) {
        KeyFilters filters = KeyFilters.of(List.of(plan), settings, new Estimates());
        return PlanText.of(plan, node -> switch (node) {
            case Scan scan
            when !filters.of(scan).isEmpty() ->
                filters.of(scan).stream()
                        .map(filter -> filter.column().name())
                        .distinct()
                        .collect(Collectors.joining(", ", ", filtered by join keys on ", ""));
            case Aggregate aggregate when filters.repeated().numberOf(aggregate).isPresent() -> ", computed once";
            default -> "";
        });
    }

    private static String outputs(Plan node) {
        return node.columns().stream()
                .map(column -> column.name() + " " + column.type().sql())
                .collect(Collectors.joining(", ", "[", "]"));
    }
}
