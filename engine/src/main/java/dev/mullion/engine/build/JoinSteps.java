package dev.mullion.engine.build;

import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.join.JoinSpec;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Logical;
import dev.mullion.planner.optimizer.Estimates;
import dev.mullion.planner.plan.Join;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The steps of a join: which parts of its condition are keys, and how the two sides meet. */
final class JoinSteps {
    /** A right side that is expected to be larger is split by key, so that all threads build tables. */
    private static final long MAX_BROADCAST_ROWS = 1 << 20;

    private final Join plan;
    private final List<Expression> leftKeys = new ArrayList<>();
    private final List<Expression> rightKeys = new ArrayList<>();
    private final List<Boolean> nullsMatch = new ArrayList<>();
    private final List<Expression> conditions = new ArrayList<>();

    private JoinSteps(Join plan, Flow left, Flow right) {
        this.plan = plan;
        Set<Column> ofLeft = Set.copyOf(left.columns());
        Set<Column> ofRight = Set.copyOf(right.columns());
        for (Expression conjunct : Logical.conjuncts(plan.condition())) {
            if (!addKey(conjunct, ofLeft, ofRight)) {
                conditions.add(conjunct);
            }
        }
    }

    static Flow of(Join plan, Flow left, Flow right, Set<Column> needed) {
        return new JoinSteps(plan, left, right).join(left, right, needed);
    }

    private boolean addKey(Expression conjunct, Set<Column> ofLeft, Set<Column> ofRight) {
        if (conjunct instanceof Call call
                && (call.name().equals("=") || call.name().equals("<=>"))) {
            for (int side = 0; side < 2; side++) {
                Expression first = call.arguments().get(side);
                Expression second = call.arguments().get(1 - side);
                if (readsOnly(first, ofLeft) && readsOnly(second, ofRight)) {
                    leftKeys.add(first);
                    rightKeys.add(second);
                    nullsMatch.add(call.name().equals("<=>"));
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean readsOnly(Expression value, Set<Column> side) {
        Set<Column> read = value.columns();
        return !read.isEmpty() && side.containsAll(read);
    }

    private Flow join(Flow left, Flow right, Set<Column> needed) {
        List<Column> leftKept = left.having(needed);
        List<Column> rightKept = plan.kind().hasRightColumns() ? right.having(needed) : List.of();
        Prepared probe = prepare(left, leftKeys, leftKept);
        Prepared build = prepare(right, rightKeys, rightKept);
        boolean[] matchingNulls = new boolean[nullsMatch.size()];
        for (int key = 0; key < matchingNulls.length; key++) {
            matchingNulls[key] = nullsMatch.get(key);
        }
        JoinSpec spec =
                new JoinSpec(plan.kind(), probe.side, build.side, Operands.types(leftKeys), matchingNulls, conditions);

        // Right rows without a partner are known only to an instance that has seen all their candidates.
        boolean broadcast = !plan.kind().padsRightRows()
                && (leftKeys.isEmpty() || Estimates.rows(plan.right()) <= MAX_BROADCAST_ROWS);
        List<Node.Input> inputs = List.of(
                new Node.Input(probe.node, broadcast ? Exchange.FORWARD : Exchange.byKey(probe.side.keys())),
                new Node.Input(build.node, broadcast ? Exchange.BROADCAST : Exchange.byKey(build.side.keys())));
        return new Flow(
                new Node.Apply(left.ids().next("join"), spec, inputs),
                Operands.concat(leftKept, rightKept),
                left.ids());
    }

    private record Prepared(Node node, JoinSpec.Side side) {}

    private Prepared prepare(Flow input, List<Expression> keys, List<Column> kept) {
        Operands operands = new Operands();
        int[] keyPositions = operands.add(keys);
        int[] tested = operands.add(input.having(Operands.reading(List.of(), conditions)));
        int[] keptPositions = operands.add(kept);
        Flow rows = operands.project(input);
        return new Prepared(rows.node(), new JoinSpec.Side(rows.columns(), keyPositions, tested, keptPositions));
    }
}
