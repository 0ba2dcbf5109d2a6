package dev.mullion.function.general;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;

/**
 * Passes values on, and refuses a null.
 *
 * @param column the column that is declared NOT NULL, as the error names it
 */
public record NotNull(String column) implements Kernel {
    public static final Condition VIOLATION = new Condition("NOT_NULL_CONSTRAINT_VIOLATION", "42000");

    public static Expression require(Expression value, String column) {
        return value.nullable()
                ? Call.of("not_null", value.type(), new NotNull(column), value).neverNull()
                : value;
    }

    @Override
    public Vector apply(Batch arguments, Failures failures) {
        Vector values = arguments.column(0);
        for (int row = 0; row < arguments.size(); row++) {
            if (values.isNull(row)) {
                throw VIOLATION.error("A row has no value for %s, which is NOT NULL or part of the key.", column);
            }
        }
        return values;
    }
}
