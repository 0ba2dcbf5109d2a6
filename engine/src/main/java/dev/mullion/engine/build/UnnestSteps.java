package dev.mullion.engine.build;

import dev.mullion.engine.operator.UnnestOperator;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Unnest;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Chooses the steps of a generator. */
final class UnnestSteps {
    private UnnestSteps() {}

    static Flow of(Unnest unnest, Inputs inputs, Set<Column> needed) {
        Flow input = inputs.input(unnest, needed);
        List<Column> kept = input.having(needed);
        List<Expression> values = new ArrayList<>(kept);
        values.add(unnest.rows());
        List<Column> fields = unnest.fields().stream().filter(needed::contains).toList();
        int[] positions = fields.stream().mapToInt(unnest.fields()::indexOf).toArray();
        return input.project(values, Operands.concat(kept, List.of(Column.fresh("rows", unnest.rows()))))
                .then(
                        "unnest",
                        new UnnestOperator.Spec(positions, Operands.types(fields), unnest.isOuter()),
                        Operands.concat(kept, fields));
    }
}
