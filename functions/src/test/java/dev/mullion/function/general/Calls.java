package dev.mullion.function.general;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.FunctionTable;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.UnparsedValues;
import dev.mullion.time.Zone;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds and evaluates calls in ANSI mode. */
final class Calls {
    static final BindContext CONTEXT = new BindContext(Settings.DEFAULTS, Zone.UTC, 0);

    private Calls() {}

    static Expression call(String function, Expression... arguments) {
        return FunctionTable.call(function, CONTEXT, arguments);
    }

    static Expression cast(Expression value, DataType type) {
        return Casts.explicit(value, type, CONTEXT);
    }

    static @Nullable Object valueOf(Expression constant) {
        return Evaluator.fold(constant, new UnparsedValues()).value();
    }

    /** The expression's value in each row of its one column. */
    static List<@Nullable Object> valuesOf(Expression expression, Column column, Vector rows) {
        Vector result = new Evaluator(List.of(expression), List.of(column), new UnparsedValues())
                .evaluate(new Batch(rows.size(), rows))
                .column(0);
        List<@Nullable Object> values = new ArrayList<>();
        for (int row = 0; row < rows.size(); row++) {
            values.add(Values.get(result, row, expression.type()));
        }
        return values;
    }
}
