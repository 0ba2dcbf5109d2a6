package dev.mullion.engine.build;

import dev.mullion.columns.error.Condition;
import dev.mullion.engine.group.GroupCodeOperator;
import dev.mullion.engine.operator.MapOperator;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.PartCode;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.plan.UserCode;
import java.util.List;
import java.util.Set;

/** The step that hands batches or groups to a program's function. */
final class UserCodeSteps {
    private UserCodeSteps() {}

    static Flow of(UserCode plan, Inputs inputs) {
        Flow input = inputs.input(plan, Set.of());
        if (input.updates() || (plan.keys() > 0 && inputs.traits().isStream(plan))) {
            throw Condition.UNSUPPORTED_FEATURE.error(
                    "A function of batches or groups cannot read a stream that is grouped or updated.");
        }
        List<Column> arguments = plan.arguments().stream()
                .map(value -> Column.fresh("argument", value))
                .toList();
        UserCode.Code code = plan.code();
        OperatorFactory step = plan.keys() > 0
                ? GroupCodeOperator.factory(plan.keys(), code)
                : code instanceof PartCode whole && !inputs.traits().isStream(plan) ? whole : MapOperator.of(code);
        return input.project(plan.arguments(), arguments).then("user-code", step, plan.columns());
    }
}
