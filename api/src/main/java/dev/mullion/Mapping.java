package dev.mullion;

import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.planner.plan.UserCode;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.udf.BatchFunction;
import dev.mullion.udf.GroupFunction;
import dev.mullion.udf.UDF1;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps that replace rows by what a program's function makes of them. */
final class Mapping {
    private Mapping() {}

    static DataFrame batches(DataFrame frame, BatchFunction function, StructType schema) {
        return apply(
                frame,
                0,
                rows -> UserCalls.guarded(
                        "of batches", () -> UserCalls.checked(function.apply(UserCalls.flat(rows)), schema)),
                schema);
    }

    static DataFrame rows(DataFrame frame, UDF1<Row, ? extends Iterable<?>> function, StructType schema) {
        StructType input = frame.schema();
        return apply(
                frame,
                0,
                rows -> UserCalls.guarded("of rows", () -> {
                    List<@Nullable Object> results = new ArrayList<>();
                    for (Row row : JavaValues.rows(rows, input)) {
                        function.call(row).forEach(results::add);
                    }
                    return JavaValues.batch(results, schema, 0);
                }),
                schema);
    }

    static DataFrame groups(
            DataFrame frame, List<Expr> keys, GroupFunction<Row, Batch, Batch> function, StructType schema) {
        int count = keys.size() + 1;
        DataFrame keyed = byGroups(frame, keys);
        StructType keySchema = new StructType(keyed.schema().fields().subList(0, keys.size()));
        return apply(
                keyed,
                count,
                rows -> UserCalls.guarded("of groups", () -> {
                    Row key = JavaValues.rows(rows.slice(0, 1), keySchema).getFirst();
                    return UserCalls.checked(
                            function.apply(key, UserCalls.flat(rows.selectRange(count, rows.width()))), schema);
                }),
                schema);
    }

    /** The keys, one more that never varies, and then the columns. Each group's rows follow each other in one partition. */
    static DataFrame byGroups(DataFrame frame, List<Expr> keys) {
        // The last key makes all rows one group if there is no other.
        List<Expr> items = Stream.of(keys, List.of(Syntax.value(0)), frame.query.references())
                .<Expr>flatMap(List::stream)
                .toList();
        DataFrame keyed = frame.then(Relation.Select.of(frame.input(), items));
        Column[] by = keyed.query.references().stream()
                .limit(keys.size() + 1L)
                .map(Column::new)
                .toArray(Column[]::new);
        return keyed.repartition(by).sortWithinPartitions(by);
    }

    private static DataFrame apply(DataFrame frame, int keys, UserCode.Code code, StructType schema) {
        return frame.extend((input, context) -> UserCode.of(input, keys, code, schema));
    }
}
