package dev.mullion.connect.udf;

import dev.mullion.Column;
import dev.mullion.DataFrame;
import dev.mullion.FrontEnd;
import dev.mullion.columns.error.Condition;
import dev.mullion.connect.session.ClientSession;
import dev.mullion.connect.value.Refusals;
import dev.mullion.functions;
import dev.mullion.python.udf.PythonFunction;
import dev.mullion.python.worker.Kind;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.connect.proto.CommonInlineUserDefinedFunction;

/** {@code mapInPandas}, {@code applyInPandas} and their twins for Arrow. */
public record PythonSteps(ClientSession client) {
    public DataFrame partitions(DataFrame input, CommonInlineUserDefinedFunction function) {
        return apply(input, 0, function, Set.of(Kind.PARTITION));
    }

    public DataFrame groups(DataFrame input, List<Column> keys, CommonInlineUserDefinedFunction function) {
        DataFrame arranged = FrontEnd.byGroups(input, keys);
        return apply(arranged, width(arranged) - width(input), function, Set.of(Kind.GROUPS, Kind.GROUP_ITERATOR));
    }

    /** The groups of a union, in which each side's row is a struct of its own. */
    public DataFrame cogroups(
            DataFrame left,
            List<Column> leftKeys,
            DataFrame right,
            List<Column> rightKeys,
            CommonInlineUserDefinedFunction function) {
        if (leftKeys.size() != rightKeys.size()) {
            throw Condition.INVALID_PARAMETER_VALUE.error(
                    "The sides of cogroup need equally many keys, not %d and %d.", leftKeys.size(), rightKeys.size());
        }
        Column absent = functions.lit(null);
        DataFrame both = side(left, leftKeys, row(left), absent).union(side(right, rightKeys, absent, row(right)));
        List<Column> keys = FrontEnd.query(both).references().stream()
                .limit(width(both) - 2L)
                .map(FrontEnd::column)
                .toList();
        return apply(FrontEnd.byGroups(both, keys), keys.size() + 1, function, Set.of(Kind.COGROUPS));
    }

    private static DataFrame side(DataFrame rows, List<Column> keys, Column left, Column right) {
        return rows.select(Stream.concat(keys.stream(), Stream.of(left, right)).toList());
    }

    private static Column row(DataFrame rows) {
        return functions.struct(rows.col("*"));
    }

    private static int width(DataFrame rows) {
        return rows.schema().fields().size();
    }

    private DataFrame apply(DataFrame input, int keys, CommonInlineUserDefinedFunction message, Set<Kind> kinds) {
        PythonFunction function = new PythonFunctions(client).read(message);
        if (!kinds.contains(function.kind())) {
            throw Refusals.INVALID_PLAN.error("%s is the wrong kind of function for this step.", function.name());
        }
        return FrontEnd.extend(input, (plan, context) -> function.over(plan, keys, context.settings()));
    }
}
