package dev.mullion.planner.optimizer;

import dev.mullion.columns.vector.Rows;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Logical;
import dev.mullion.planner.estimate.Estimate;
import dev.mullion.planner.estimate.Estimates;
import dev.mullion.planner.estimate.JoinSize;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Orders a run of inner, left, semi and anti joins by estimated size: of all the joins that can come next, it always
 * takes the one with the fewest rows. A run whose written order has only few rows keeps that order.
 */
final class OrderJoins {
    /** Some relations, joined. */
    private record Group(Plan plan, Estimate estimate, BitSet relations) {}

    /** A join that can come next. */
    private record Step(Group left, Group right, Join.Kind kind, List<Expression> conditions, JoinSize size) {
        Step(Group left, Group right, Join.Kind kind, List<Expression> conditions) {
            this(left, right, kind, conditions, new JoinSize(left.estimate, right.estimate, kind, conditions));
        }

        /** An inner join pays for the pairs that it tests, also for those that it then drops. */
        double cost() {
            return kind == Join.Kind.INNER ? size.candidates() : size.rows();
        }
    }

    /** The positions of two groups. */
    private record Pair(int left, int right) {}

    private final JoinGraph graph;
    private final Equalities applied = new Equalities();

    /** Each group stands at the position of its leftmost relation. */
    private final Map<Integer, Group> groups = new LinkedHashMap<>();

    private final int[] groupOfRelation;
    private final BitSet unattached = new BitSet();

    private OrderJoins(JoinGraph graph, Estimates estimates) {
        this.graph = graph;
        groupOfRelation = Rows.range(0, graph.relations.size());
        for (int relation : groupOfRelation) {
            Plan plan = in(graph.relations.get(relation), estimates);
            BitSet only = new BitSet();
            only.set(relation);
            groups.put(relation, new Group(plan, estimates.of(plan), only));
        }
        graph.attachments.forEach(attachment -> unattached.set(attachment.relation()));
    }

    static Plan in(Plan plan, Estimates estimates) {
        if (!(plan instanceof Join join && JoinGraph.canMove(join))) {
            return Rule.mapInputs(plan, input -> in(input, estimates));
        }
        JoinGraph graph = new JoinGraph(join);
        boolean isSmall = graph.joins.stream().allMatch(each -> estimates.rows(each) <= Estimates.FEW_ROWS)
                && graph.relations.stream().allMatch(each -> estimates.rows(each) <= Estimates.FEW_ROWS);
        if (isSmall || graph.joins.size() == 1) {
            Set<Plan> relations = Collections.newSetFromMap(new IdentityHashMap<>());
            relations.addAll(graph.relations);
            return inRelations(join, relations, estimates);
        }
        return Project.keeping(new OrderJoins(graph, estimates).joinAll(), join.columns());
    }

    private static Plan inRelations(Plan plan, Set<Plan> relations, Estimates estimates) {
        return relations.contains(plan)
                ? in(plan, estimates)
                : Rule.mapInputs(plan, input -> inRelations(input, relations, estimates));
    }

    private Plan joinAll() {
        while (groups.size() > 1) {
            take(steps().stream().min(Comparator.comparingDouble(Step::cost)).orElseGet(this::crossProduct));
        }
        return group(0).plan;
    }

    private List<Step> steps() {
        List<Step> steps = new ArrayList<>();
        for (JoinGraph.Attachment attachment : graph.attachments) {
            BitSet needed = groupsOf(attachment.needs());
            if (unattached.get(attachment.relation()) && needed.cardinality() == 1 && !needed.intersects(unattached)) {
                steps.add(new Step(
                        group(needed.nextSetBit(0)),
                        group(attachment.relation()),
                        attachment.kind(),
                        attachment.conditions()));
            }
        }
        Map<Pair, List<Expression>> between = new LinkedHashMap<>();
        for (JoinGraph.Edge edge : graph.edges) {
            BitSet needed = groupsOf(edge.needs());
            if (needed.cardinality() == 2 && !needed.intersects(unattached)) {
                between.computeIfAbsent(new Pair(needed.nextSetBit(0), needed.length() - 1), pair -> new ArrayList<>())
                        .add(edge.condition());
            }
        }
        between.forEach((pair, conditions) ->
                steps.add(new Step(group(pair.left), group(pair.right), Join.Kind.INNER, applied.news(conditions))));
        return steps;
    }

    /** Of the two smallest groups. */
    private Step crossProduct() {
        List<Integer> smallest = groups.keySet().stream()
                .filter(position -> !unattached.get(position))
                .sorted(Comparator.comparingDouble(
                        position -> group(position).estimate.rows()))
                .limit(2)
                .sorted()
                .toList();
        return new Step(group(smallest.getFirst()), group(smallest.getLast()), Join.Kind.INNER, List.of());
    }

    private void take(Step step) {
        int position = step.left.relations.nextSetBit(0);
        int merged = step.right.relations.nextSetBit(0);
        groups.remove(merged);
        unattached.clear(merged);
        step.right.relations.stream().forEach(relation -> groupOfRelation[relation] = position);
        BitSet relations = step.left.relations;
        relations.or(step.right.relations);
        List<Expression> due = new ArrayList<>();
        graph.edges.removeIf(edge -> edge.needs().stream().allMatch(relations::get) && due.add(edge.condition()));
        if (step.kind == Join.Kind.INNER) {
            step.conditions.forEach(applied::add);
            due.removeAll(step.conditions);
        }
        List<Expression> above = applied.news(due);
        above.forEach(applied::add);
        Plan joined = new Join(step.left.plan, step.right.plan, step.kind, Logical.and(step.conditions));
        groups.put(
                position,
                new Group(Conditions.filter(joined, above), step.size.estimate().where(above), relations));
    }

    private BitSet groupsOf(BitSet relations) {
        BitSet found = new BitSet();
        for (int relation = relations.nextSetBit(0); relation >= 0; relation = relations.nextSetBit(relation + 1)) {
            found.set(groupOfRelation[relation]);
        }
        return found;
    }

    private Group group(int position) {
        return Objects.requireNonNull(groups.get(position));
    }
}
