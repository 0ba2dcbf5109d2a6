package dev.mullion.planner.optimizer;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Logical;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A run of joins taken apart into numbered relations, in their written order, and the conditions between them. */
final class JoinGraph {
    /**
     * A condition that the joined rows must meet.
     *
     * @param needs the relations that must be joined before it is tested
     */
    record Edge(Expression condition, BitSet needs) {}

    /** A relation that comes in only as the right side of its own left, semi or anti join. */
    record Attachment(int relation, Join.Kind kind, List<Expression> conditions, BitSet needs) {}

    final List<Plan> relations = new ArrayList<>();
    final List<Edge> edges = new ArrayList<>();
    final List<Attachment> attachments = new ArrayList<>();

    /** The joins that were taken apart. */
    final List<Join> joins = new ArrayList<>();

    private final Map<Column, Integer> owners = new HashMap<>();

    JoinGraph(Join top) {
        collect(top);
        List<Expression> conditions = edges.stream().map(Edge::condition).toList();
        for (Expression implied : Equalities.impliedBy(conditions)) {
            edges.add(new Edge(implied, ownersOf(implied)));
        }
    }

    static boolean canMove(Join join) {
        return !join.kind().padsRightRows();
    }

    private void collect(Plan plan) {
        int first = relations.size();
        switch (plan) {
            case Join join
            when join.kind() == Join.Kind.INNER -> {
                joins.add(join);
                collect(join.left());
                collect(join.right());
                addEdges(join.condition(), first);
            }
            case Join join
            when canMove(join) -> {
                joins.add(join);
                collect(join.left());
                BitSet needs = needsOf(join.condition(), first);
                attachments.add(
                        new Attachment(relations.size(), join.kind(), Logical.conjuncts(join.condition()), needs));
                addRelation(join.right());
            }
            case Filter filter
            when leadsToJoin(filter) -> {
                collect(filter.input());
                addEdges(filter.condition(), first);
            }
            case Project project when leadsToJoin(project) -> collect(project.input());
            default -> addRelation(plan);
        }
    }

    private static boolean leadsToJoin(Plan plan) {
        return switch (plan) {
            case Join join -> canMove(join);
            case Filter filter -> leadsToJoin(filter.input());
            case Project project ->
                project.outputs().stream().allMatch(output -> output.column().equals(output.value()))
                        && leadsToJoin(project.input());
            default -> false;
        };
    }

    private void addRelation(Plan plan) {
        plan.columns().forEach(column -> owners.put(column, relations.size()));
        relations.add(plan);
    }

    private void addEdges(Expression condition, int first) {
        for (Expression conjunct : Logical.conjuncts(condition)) {
            edges.add(new Edge(conjunct, needsOf(conjunct, first)));
        }
    }

    /**
     * A condition that can fail waits for all the relations that were written below it, which are those from
     * {@code first} on. So it meets no row that their joins would have dropped.
     */
    private BitSet needsOf(Expression condition, int first) {
        BitSet needs = ownersOf(condition);
        if (needs.isEmpty() || !Conditions.neverFails(condition)) {
            needs.set(first, relations.size());
        }
        return needs;
    }

    private BitSet ownersOf(Expression condition) {
        BitSet found = new BitSet();
        condition.columns().stream().map(owners::get).filter(Objects::nonNull).forEach(found::set);
        return found;
    }
}
