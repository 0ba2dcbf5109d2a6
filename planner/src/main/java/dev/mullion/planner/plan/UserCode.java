package dev.mullion.planner.plan;

import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The rows that a program's function makes of batches of the arguments.
 *
 * @param keys how many of the arguments are keys. If there are any, rows with equal keys follow each other in one
 *     partition, and the function gets each such group as one batch.
 */
public record UserCode(Plan input, List<Expression> arguments, int keys, Code code, List<Column> columns)
        implements Plan {
    /** Threads share it. */
    public interface Code extends Serializable {
        /** Any number of rows, for at least one. */
        Batch apply(Batch rows);

        /** The rows for several groups, which lie between neighbouring offsets. */
        default Batch applyToGroups(Batch rows, int[] offsets) {
            return Batch.concat(IntStream.range(1, offsets.length)
                    .mapToObj(end -> apply(rows.slice(offsets[end - 1], offsets[end] - offsets[end - 1])))
                    .toList());
        }
    }

    /** A function of all the input's columns. The result is nullable whatever the schema says, which nothing enforces. */
    public static UserCode of(Plan input, int keys, Code code, StructType schema) {
        List<Column> columns = schema.fields().stream()
                .map(field -> Column.fresh(field.name(), field.type(), true))
                .toList();
        return new UserCode(input, List.copyOf(input.columns()), keys, code, columns);
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new UserCode(inputs.getFirst(), arguments, keys, code, columns);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
        return new UserCode(input, arguments.stream().map(rewrite).toList(), keys, code, columns);
    }
}
