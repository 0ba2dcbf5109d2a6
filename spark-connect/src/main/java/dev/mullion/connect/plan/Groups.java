package dev.mullion.connect.plan;

import dev.mullion.Column;
import dev.mullion.DataFrame;
import dev.mullion.FrontEnd;
import dev.mullion.GroupedData;
import dev.mullion.connect.value.Literals;
import dev.mullion.connect.value.Refusals;
import org.apache.spark.connect.proto.Aggregate;

/** {@code groupBy} and its kin. */
final class Groups {
    private Groups() {}

    static DataFrame aggregate(DataFrame input, Aggregate step, Expressions expressions) {
        Column[] keys = expressions.array(step.getGroupingExpressionsList());
        GroupedData groups = switch (step.getGroupType()) {
            case GROUP_TYPE_GROUPBY -> input.groupBy(keys);
            case GROUP_TYPE_ROLLUP -> input.rollup(keys);
            case GROUP_TYPE_CUBE -> input.cube(keys);
            case GROUP_TYPE_GROUPING_SETS ->
                input.groupingSets(
                        step.getGroupingSetsList().stream()
                                .map(set -> expressions.columns(set.getGroupingSetList()))
                                .toList(),
                        keys);
            case GROUP_TYPE_PIVOT -> pivot(input.groupBy(keys), step.getPivot(), expressions);
            case GROUP_TYPE_UNSPECIFIED, UNRECOGNIZED -> throw Refusals.unsupported("grouping", step.getGroupType());
        };
        return groups.agg(expressions.columns(step.getAggregateExpressionsList()));
    }

    private static GroupedData pivot(GroupedData groups, Aggregate.Pivot pivot, Expressions expressions) {
        Column column = expressions.column(pivot.getCol());
        return pivot.getValuesCount() == 0
                ? groups.pivot(column)
                : groups.pivot(
                        column,
                        pivot.getValuesList().stream()
                                .map(Literals::read)
                                .map(FrontEnd::column)
                                .toList());
    }
}
