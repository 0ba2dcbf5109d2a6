package dev.mullion.function.general.condition;

import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.List;

/** {@code greatest} and {@code least}. */
final class Extremes {
    private Extremes() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("greatest")
                        .argumentsFrom(2)
                        .doc("Gives the greatest of the values that are not NULL.")
                        .example("greatest(1, NULL, 3)")
                        .scalar(call -> bind(call, ">")),
                named("least")
                        .argumentsFrom(2)
                        .doc("Gives the least of the values that are not NULL.")
                        .example("least(1, NULL, 3)")
                        .scalar(call -> bind(call, "<")));
    }

    private static Expression bind(Invocation call, String operator) {
        List<Expression> values = CommonType.castWithoutStrings(call, call.arguments());
        DataType type = values.getFirst().type();
        Invocation.checkOrderable(call.name(), type);
        Call best = Call.of(call.name(), type, new Best(Order.kernel(operator, type.layout())), values);
        return values.stream().allMatch(Expression::nullable) ? best : best.neverNull();
    }

    /** Keeps the best value so far, and replaces it where the next column's {@code beats} it. */
    private record Best(Kernel beats) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            int size = arguments.size();
            FlatVector best = arguments.column(0).flatten();
            for (int column = 1; column < arguments.width(); column++) {
                FlatVector next = arguments.column(column).flatten();
                boolean[] wins = ((BooleanVector) beats.apply(new Batch(size, next, best), failures)).values();
                int[] chosen = new int[size];
                for (int row = 0; row < size; row++) {
                    chosen[row] = best.isNull(row) || (wins[row] && !next.isNull(row)) ? size + row : row;
                }
                best = Vectors.concat(List.of(best, next)).take(chosen, size).flatten();
            }
            return best;
        }
    }
}
