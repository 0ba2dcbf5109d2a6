package dev.mullion.engine.build;

import dev.mullion.columns.error.Condition;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.join.LookupJoin;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.source.LookupTable;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Logical;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.JoinKey;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Scan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The step of a join in which a stream looks up its keys in a {@link LookupTable}. */
final class LookupSteps {
    private LookupSteps() {}

    /** {@code scan} is that of the join's right side. */
    static Flow of(Join plan, Scan scan, Inputs inputs, Set<Column> needed) {
        LookupTable table = (LookupTable) scan.table();
        Flow left = inputs.build(plan.left(), Operands.reading(needed, plan.expressions()));
        if (left.updates()) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error(
                            "A lookup join cannot take rows that are updated: a withdrawn row might find other partners.")
                    .hint("Look up before the grouping or ranking, or join without FOR SYSTEM_TIME AS OF.");
        }
        // These steps never enter the job. The join runs them on the rows that it fetches.
        Flow right = fetched(plan.right(), new Flow(new Node.Read(List.of()), scan.columns(), left.ids()));
        JoinSteps.Sides sides = new JoinSteps(plan, left, right).sides(needed, List.of());
        List<OperatorFactory> steps = new ArrayList<>();
        for (Node node = sides.right().node();
                node instanceof Node.Apply step;
                node = step.inputs().getFirst().from()) {
            steps.addFirst(step.factory());
        }
        List<JoinKey> keys = JoinKey.among(
                Logical.conjuncts(plan.condition()), Set.copyOf(left.columns()), Set.copyOf(right.columns()));
        List<Expression> values =
                keys.stream().map(key -> onScan(key.right(), plan.right())).toList();
        Map<Column, Integer> fields = scan.fieldsByColumn();
        int[] searched = IntStream.range(0, keys.size())
                .filter(key -> !keys.get(key).nullsMatch() && table.canSearchBy(fields, values.get(key)))
                .toArray();
        // A key that is a constant has become one of the scan's conditions.
        if (searched.length == 0 && scan.filters().isEmpty()) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error(
                            "A lookup join needs an equality with a column that can be searched: %s.",
                            table.description())
                    .hint(
                            "Compare the column as it is, with a value of its type, or join without FOR SYSTEM_TIME AS OF.");
        }
        LookupTable.Finder.Factory finder = table.finder(
                fields,
                scan.fields(),
                Arrays.stream(searched).mapToObj(values::get).toList());
        return sides.left()
                .then(
                        "lookup-join",
                        new LookupJoin(sides.spec(), searched, finder, steps, table.caching()),
                        sides.output());
    }

    private static Flow fetched(Plan plan, Flow source) {
        return switch (plan) {
            case Project project ->
                fetched(project.input(), source).project(Named.values(project.outputs()), project.columns());
            case Filter filter ->
                fetched(filter.input(), source)
                        .filter(Logical.conjuncts(filter.condition()), Set.copyOf(plan.columns()));
            default -> source.filter(((Scan) plan).filters(), Set.copyOf(plan.columns()));
        };
    }

    /** A value of the plan's columns, computed from those of its scan. */
    private static Expression onScan(Expression value, Plan plan) {
        if (plan instanceof Scan) {
            return value;
        }
        return onScan(
                plan instanceof Project project ? inline(value, project) : value,
                plan.inputs().getFirst());
    }

    private static Expression inline(Expression value, Project project) {
        return value instanceof Column column
                ? project.outputs().get(project.columns().indexOf(column)).value()
                : value.mapChildren(child -> inline(child, project));
    }
}
