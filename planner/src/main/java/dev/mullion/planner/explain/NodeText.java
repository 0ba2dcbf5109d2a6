package dev.mullion.planner.explain;

import static java.util.stream.Collectors.joining;

import dev.mullion.columns.key.SortOrder;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Logical;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.AssignWindows;
import dev.mullion.planner.plan.Broadcast;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Inline;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Limit;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Over;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.PreviousLevel;
import dev.mullion.planner.plan.ProcessingTime;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Range;
import dev.mullion.planner.plan.Recursion;
import dev.mullion.planner.plan.Repartition;
import dev.mullion.planner.plan.Repeat;
import dev.mullion.planner.plan.RowIds;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.plan.Sort;
import dev.mullion.planner.plan.SortKey;
import dev.mullion.planner.plan.SortWithinParts;
import dev.mullion.planner.plan.TimeWindows;
import dev.mullion.planner.plan.TriggerStep;
import dev.mullion.planner.plan.Union;
import dev.mullion.planner.plan.Unnest;
import dev.mullion.planner.plan.UserCode;
import dev.mullion.planner.plan.Watermark;
import dev.mullion.time.Micros;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The line that shows one node of a plan. */
record NodeText(ColumnLabels labels, ExpressionText expressions) {
    private static final int SHOWN_ROWS = 3;

    static String of(Plan node, ColumnLabels labels) {
        return new NodeText(labels, new ExpressionText(node.inputs(), labels)).describe(node);
    }

    private String describe(Plan plan) {
        return switch (plan) {
            case Scan scan ->
                "Scan " + scan.table().description() + " [" + expressions.list(scan.columns()) + "]"
                        + condition(" where ", Logical.and(scan.filters()));
            case Range range ->
                "Range [" + labels.of(range.column()) + "] from " + range.start() + " until " + range.end()
                        + (range.step() == 1 ? "" : " step " + range.step());
            case Inline inline -> "Values [" + expressions.list(inline.columns()) + "] " + rows(inline.rows());
            case Project project -> "Project [" + named(project.outputs(), expressions::of) + "]";
            case Filter filter -> "Filter " + expressions.of(filter.condition());
            case Aggregate aggregate -> aggregate(aggregate);
            case AssignWindows assign -> "AssignWindows " + windows(assign.windows());
            case Unnest unnest ->
                (unnest.isOuter() ? "Unnest outer " : "Unnest ") + expressions.of(unnest.rows()) + " AS ["
                        + expressions.list(unnest.fields()) + "]";
            case Repartition repartition -> scheme(repartition.scheme());
            case SortWithinParts sort -> "Sort each partition " + keys(sort.keys());
            case Broadcast broadcast -> "Broadcast";
            case Recursion recursion -> "Recursion [" + expressions.list(recursion.columns()) + "]";
            case PreviousLevel level -> "PreviousLevel [" + expressions.list(level.columns()) + "]";
            case Repeat repeat -> "Repeat " + repeat.times() + " times AS " + labels.of(repeat.number());
            case Over over ->
                "Over [" + named(over.calls(), expressions::of) + "]"
                        + clause(" partition by ", expressions.list(over.partitionBy()))
                        + clause(" order by ", keys(over.orderBy()));
            case Join join ->
                "Join " + join.kind().name().toLowerCase(Locale.ROOT) + condition(" on ", join.condition());
            case Watermark watermark -> "Watermark " + expressions.of(watermark.value());
            case TriggerStep.EventTime timed ->
                "EventTime " + labels.of(timed.time()) + " with a delay of " + timed.delay() / Micros.PER_MILLISECOND
                        + " ms";
            case TriggerStep.DropLate late -> "DropLate " + expressions.of(late.time());
            case TriggerStep.Deduplicate rows -> "Deduplicate by [" + expressions.list(rows.keys()) + "]";
            case TriggerStep.EarlyResults early ->
                "At each trigger " + (early.isComplete() ? "all groups" : "updated groups");
            case UserCode code ->
                (code.keys() == 0 ? "MapBatches" : "MapGroups")
                        + code.columns().stream().map(labels::of).collect(Collectors.joining(", ", " [", "]"));
            case RowIds ids -> "RowIds [" + labels.of(ids.column()) + "]";
            case ProcessingTime stamped -> "ProcessingTime [" + labels.of(stamped.column()) + "]";
            case Sort sort -> "Sort " + keys(sort.keys());
            case Limit limit ->
                "Limit " + (limit.count() == Limit.ALL ? "all" : String.valueOf(limit.count()))
                        + (limit.offset() == 0 ? "" : " offset " + limit.offset());
            case Union union -> "Union [" + expressions.list(union.columns()) + "]";
        };
    }

    private String scheme(Repartition.Scheme scheme) {
        return switch (scheme) {
            case Repartition.ByKey(List<Expression> keys) -> "Repartition by " + expressions.list(keys);
            case Repartition.ByRange(SortKey key) -> "Repartition by ranges of " + keys(List.of(key));
            case Repartition.ByNumber(int parts, Expression part) ->
                "Repartition " + parts + " by " + expressions.of(part);
            case Repartition.InTurn(int parts) -> "Repartition " + parts;
            case Repartition.Coalesced(int parts) -> "Coalesce " + parts;
        };
    }

    private String aggregate(Aggregate aggregate) {
        TimeWindows windows = aggregate.windows();
        return "Aggregate ["
                + named(aggregate.aggregates(), expressions::of) + "]"
                + clause(" by ", named(aggregate.keys(), expressions::of))
                + (windows == null ? "" : " in " + windows(windows));
    }

    private String windows(TimeWindows windows) {
        String shape = switch (windows.shape()) {
            case TimeWindows.Session(Expression end) -> "sessions until " + expressions.of(end);
            case TimeWindows.MergedSession merged ->
                "merged sessions until " + expressions.of(merged.own().end())
                        + clause(" by ", expressions.list(merged.partitionBy()));
            case TimeWindows.Cumulating growing ->
                "windows that grow by " + duration(growing.step()) + " to " + duration(growing.size())
                        + (growing.offset() == 0 ? "" : " shifted by " + duration(growing.offset()));
            case TimeWindows.Sliding sliding ->
                "windows of " + duration(sliding.size())
                        + (sliding.isTumbling() ? "" : " every " + duration(sliding.slide()))
                        + (sliding.offset() == 0 ? "" : " shifted by " + duration(sliding.offset()));
        };
        return shape + " on " + expressions.of(windows.time())
                + (windows.clock().zone() == null
                        ? ""
                        : " in " + windows.clock().zone()) + " AS ("
                + expressions.list(List.of(windows.start(), windows.end())) + ")";
    }

    /** Such as {@code 1h30m}. */
    private static String duration(long microseconds) {
        return Duration.of(microseconds, ChronoUnit.MICROS)
                .toString()
                .substring("PT".length())
                .toLowerCase(Locale.ROOT);
    }

    private <T> String named(List<Named<T>> all, Function<T, String> show) {
        return all.stream()
                .map(named -> aliased(show.apply(named.value()), labels.of(named.column())))
                .collect(joining(", "));
    }

    private static String aliased(String value, String label) {
        return value.equals(label) ? label : value + " AS " + label;
    }

    private String rows(List<List<Expression>> rows) {
        if (rows.isEmpty()) {
            return "without rows";
        }
        String shown = rows.stream()
                .limit(SHOWN_ROWS)
                .map(row -> expressions.call("", row))
                .collect(joining(", "));
        return rows.size() <= SHOWN_ROWS ? shown : shown + " and " + (rows.size() - SHOWN_ROWS) + " more";
    }

    private String keys(List<SortKey> keys) {
        return keys.stream()
                .map(key -> expressions.of(key.value()) + order(key.order()))
                .collect(joining(", "));
    }

    private static String order(SortOrder order) {
        if (order.equals(SortOrder.ASCENDING)) {
            return "";
        }
        return order.equals(SortOrder.DESCENDING) ? " DESC" : " " + order.sql();
    }

    private String condition(String keyword, Expression condition) {
        return condition.equals(Literal.TRUE) ? "" : keyword + expressions.of(condition);
    }

    private static String clause(String keyword, String content) {
        return content.isEmpty() ? "" : keyword + content;
    }
}
