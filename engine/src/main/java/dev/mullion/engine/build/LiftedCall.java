package dev.mullion.engine.build;

import dev.mullion.engine.operator.PartKernel;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A call of a {@link PartKernel} that is taken out of its expression, and the column that stands for it. */
record LiftedCall(Call call, Column result) {
    /** The innermost such call in the values, if the flow is no stream. */
    static Optional<LiftedCall> first(Flow flow, List<? extends Expression> values) {
        return flow.ids().isInStream()
                ? Optional.empty()
                : Optional.ofNullable(find(values, values.size()))
                        .map(call -> new LiftedCall(call, Column.fresh("result", call)));
    }

    /** All rows reach the first {@code certain} values. */
    private static @Nullable Call find(List<? extends Expression> values, int certain) {
        for (int i = 0; i < values.size(); i++) {
            Expression value = values.get(i);
            Call inner = find(value.children(), i >= certain ? 0 : value instanceof Call ? Integer.MAX_VALUE : 1);
            if (inner != null) {
                return inner;
            }
            if (value instanceof Call call
                    && call.kernel() instanceof PartKernel kernel
                    && (i < certain || kernel.needsWholePart())) {
                return call;
            }
        }
        return null;
    }

    List<Expression> replaceIn(List<? extends Expression> values) {
        return values.stream()
                .map(value -> value.replacing(Map.of(call, result)))
                .toList();
    }

    /** The needed columns of the input, and the result. */
    Flow over(Flow input, Set<Column> needed) {
        List<Column> kept = input.having(needed);
        List<Expression> values = new ArrayList<>(kept);
        values.addAll(call.arguments());
        List<Column> arguments = call.arguments().stream()
                .map(value -> Column.fresh("argument", value))
                .toList();
        return input.project(values, Operands.concat(kept, arguments))
                .then(
                        "user-call",
                        ((PartKernel) call.kernel()).step(kept.size()),
                        Operands.concat(kept, List.of(result)));
    }
}
