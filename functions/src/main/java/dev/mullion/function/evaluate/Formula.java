package dev.mullion.function.evaluate;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.List;

/** An expression over parameters of its own, which makes it a kernel. */
public record Formula(List<Column> parameters, Expression body) implements Kernel {
    /** The parameter at a position. No column of a plan has its id, and formulas that do the same are equal. */
    public static Column parameter(int position, DataType type, boolean nullable) {
        return new Column(-1L - position, "parameter" + position, type, nullable);
    }

    @Override
    public Vector apply(Batch arguments, Failures failures) {
        return new Evaluator(List.of(body), parameters, failures.unparsed())
                .evaluate(arguments)
                .column(0);
    }

    @Override
    public boolean readsInPlace(int argument) {
        return true;
    }

    @Override
    public boolean addsNulls() {
        return body.nullable();
    }
}
