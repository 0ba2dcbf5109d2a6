package dev.mullion.engine.build;

import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.join.JoinSpec;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Logical;
import dev.mullion.planner.estimate.Estimates;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.JoinKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The steps of a join: which parts of its condition are keys, and how the two sides meet. */
final class JoinSteps {
    /** A right side that is expected to be larger is split by key, so that all threads build tables. */
    private static final long MAX_BROADCAST_ROWS = 1 << 21;

    private final Join.Kind kind;
    private final Flow left;
    private final Flow right;
    private final List<Expression> leftKeys = new ArrayList<>();
    private final List<Expression> rightKeys = new ArrayList<>();
    private final List<Boolean> nullsMatch = new ArrayList<>();
    private final List<Expression> conditions = new ArrayList<>();

    /** The two sides with the values that an operator reads, ready to meet in one. */
    record Sides(JoinSpec spec, Flow left, Flow right, List<Column> output) {
        Flow broadcast() {
            return meet("join", spec, Exchange.FORWARD, Exchange.BROADCAST);
        }

        Flow byKey(String name, OperatorFactory factory) {
            return meet(
                    name,
                    factory,
                    Exchange.byKey(spec.left().keys()),
                    Exchange.byKey(spec.right().keys()));
        }

        private Flow meet(String name, OperatorFactory factory, Exchange ofLeft, Exchange ofRight) {
            List<Node.Input> inputs =
                    List.of(new Node.Input(left.node(), ofLeft), new Node.Input(right.node(), ofRight));
            return new Flow(new Node.Apply(left.ids().next(name), factory, inputs), output, left.ids());
        }
    }

    JoinSteps(Join plan, Flow left, Flow right) {
        kind = plan.kind();
        this.left = left;
        this.right = right;
        Set<Column> ofLeft = Set.copyOf(left.columns());
        Set<Column> ofRight = Set.copyOf(right.columns());
        for (Expression conjunct : Logical.conjuncts(plan.condition())) {
            JoinKey.of(conjunct, ofLeft, ofRight).ifPresentOrElse(this::addKey, () -> conditions.add(conjunct));
        }
    }

    static Flow of(Join plan, Flow left, Flow right, Set<Column> needed, Estimates estimates) {
        Sides sides = new JoinSteps(plan, left, right).sides(needed, List.of());
        // Right rows without a partner are known only to an instance that has seen all their candidates.
        boolean broadcast = !plan.kind().padsRightRows()
                && (sides.spec.keyTypes().isEmpty() || estimates.rows(plan.right()) <= MAX_BROADCAST_ROWS);
        return broadcast ? sides.broadcast() : sides.byKey("join", sides.spec);
    }

    /** The number of the key that equates the two values, which the condition implies. It is added if it is new. */
    int key(Expression ofLeft, Expression ofRight) {
        if (!leftKeys.contains(ofLeft)
                || !rightKeys.get(leftKeys.indexOf(ofLeft)).equals(ofRight)) {
            addKey(new JoinKey(ofLeft, ofRight, false));
            return leftKeys.size() - 1;
        }
        return leftKeys.indexOf(ofLeft);
    }

    /**
     * The output has the {@code needed} columns. The sign of an updating side is one of them only if it is listed there,
     * and otherwise follows the columns that the spec knows.
     *
     * @param read columns that the operator reads besides those of the condition
     */
    Sides sides(Set<Column> needed, List<Column> read) {
        List<Column> leftKept = among(left, needed);
        List<Column> rightKept = kind.hasRightColumns() ? among(right, needed) : List.of();
        Prepared probe = prepare(left, leftKeys, leftKept, read);
        Prepared build = prepare(right, rightKeys, rightKept, read);
        boolean[] matchingNulls = new boolean[nullsMatch.size()];
        for (int key = 0; key < matchingNulls.length; key++) {
            matchingNulls[key] = nullsMatch.get(key);
        }
        JoinSpec spec = new JoinSpec(kind, probe.side, build.side, Operands.types(leftKeys), matchingNulls, conditions);
        return new Sides(spec, probe.rows, build.rows, Operands.concat(leftKept, rightKept));
    }

    private void addKey(JoinKey key) {
        leftKeys.add(key.left());
        rightKeys.add(key.right());
        nullsMatch.add(key.nullsMatch());
    }

    private record Prepared(Flow rows, JoinSpec.Side side) {}

    private Prepared prepare(Flow input, List<Expression> keys, List<Column> kept, List<Column> read) {
        Operands operands = new Operands();
        int[] keyPositions = operands.add(keys);
        int[] tested = operands.add(among(input, Operands.reading(read, conditions)));
        int[] keptPositions = operands.add(kept);
        Flow rows = operands.project(input);
        List<Column> columns = List.copyOf(rows.columns().subList(0, operands.size()));
        return new Prepared(rows, new JoinSpec.Side(columns, keyPositions, tested, keptPositions));
    }

    private static List<Column> among(Flow input, Set<Column> wanted) {
        return input.columns().stream().filter(wanted::contains).distinct().toList();
    }
}
