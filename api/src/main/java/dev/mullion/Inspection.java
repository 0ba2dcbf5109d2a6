package dev.mullion;

import dev.mullion.columns.error.Condition;
import dev.mullion.planner.optimizer.Optimizer;
import dev.mullion.planner.plan.PlanMeaning;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.syntax.Statement;
import dev.mullion.session.Explanation;
import dev.mullion.session.LocalRows;
import dev.mullion.session.MeasuredRun;
import dev.mullion.session.SessionState;
import dev.mullion.session.Sources;
import java.util.stream.Stream;

/** Answers questions about a DataFrame's plan. */
final class Inspection {
    private Inspection() {}

    static String explain(DataFrame frame, String name) {
        if (name.strip().equalsIgnoreCase("analyze")) {
            SessionState state = frame.session.state;
            return state.withPlan(
                    frame.query, (plan, context) -> MeasuredRun.of(plan, state.runner(), context.settings()));
        }
        Statement.ExplainMode mode = Stream.of(Statement.ExplainMode.values())
                .filter(each -> each.name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> Condition.INVALID_PARAMETER_VALUE.error(
                        "The mode must be simple, extended, formatted, cost, codegen or analyze, not '%s'.", name));
        String text = frame.session.state.withPlan(
                frame.query, (plan, context) -> Explanation.of(plan, mode, context.settings()));
        return mode == Statement.ExplainMode.EXTENDED ? text : Explanation.PHYSICAL + text;
    }

    static boolean isLocal(DataFrame frame) {
        return frame.session.state.withPlan(
                frame.query, (plan, context) -> plan instanceof Scan scan && scan.table() instanceof LocalRows);
    }

    static String[] inputFiles(DataFrame frame) {
        return frame.session.state.withPlan(
                frame.query, (plan, context) -> Sources.filesOf(plan).toArray(new String[0]));
    }

    static Object meaning(DataFrame frame) {
        return frame.session.state.withPlan(
                frame.query, (plan, context) -> PlanMeaning.of(Optimizer.optimize(plan, context.settings())));
    }
}
