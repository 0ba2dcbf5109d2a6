package dev.mullion.function.cast;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;

/** Gives a column another type of the same layout, without touching its values. */
public record Relabel() implements Kernel {
    public static Expression as(DataType type, Expression value) {
        return type.equals(value.type()) ? value : Call.of("relabel", type, new Relabel(), value);
    }

    @Override
    public Vector apply(Batch arguments, Failures failures) {
        return arguments.column(0);
    }
}
