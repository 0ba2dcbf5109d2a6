package dev.mullion.engine.join;

import dev.mullion.columns.memory.BatchList;
import dev.mullion.columns.memory.BatchStore;
import dev.mullion.columns.memory.Reservation;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.spill.Portions;
import dev.mullion.engine.spill.Positions;
import dev.mullion.engine.spill.Resplit;
import dev.mullion.engine.spill.Scatter;
import dev.mullion.engine.spill.SortedRuns;
import dev.mullion.engine.spill.SpillingOperator;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.plan.Join;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Does the work of a {@link JoinOperator} whose right side does not fit in memory. Both sides are split by key until
 * each right bucket fits, and the buckets' results are merged by the positions of their rows, which is the order that
 * they have in memory. Right rows that no split tells apart are joined a portion at a time.
 */
final class SpillingJoinOperator extends SpillingOperator {
    private static final int LEFT = 0;
    private static final int RIGHT = 1;

    /** Right rows without a partner come after all left rows. */
    private static final long FIRST_RIGHT_POSITION = 1L << 62;

    private final JoinSpec spec;
    private final boolean givesPositions;
    private final BatchStore inputStore;
    private final List<Positions> positions = List.of(new Positions(0), new Positions(FIRST_RIGHT_POSITION));
    private final List<Scatter> inputs;
    private final SortedRuns results;
    private int wanted = RIGHT;

    SpillingJoinOperator(OperatorContext context, JoinSpec spec, boolean givesPositions) {
        super(context);
        this.spec = spec;
        this.givesPositions = givesPositions;
        inputStore = context.memory().newStore();
        inputs = List.of(split(inputStore, spec.left(), 0), split(inputStore, spec.right(), 0));
        results = Positions.newRuns(context, store);
    }

    @Override
    public int wantedInput() {
        return wanted;
    }

    @Override
    public void push(int input, Batch batch) {
        inputs.get(input).add(positions.get(input).appendTo(batch));
    }

    @Override
    public void endOfInput(int input) {
        inputs.get(input).flush();
        wanted = LEFT;
        if (input == LEFT) {
            joinEach(inputs.get(LEFT), inputs.get(RIGHT), 1);
            inputStore.close();
            give(givesPositions ? results.merge() : results.merge().map(Positions::removeFrom));
        }
    }

    @Override
    public void close() {
        inputStore.close();
        super.close();
    }

    private Scatter split(BatchStore into, JoinSpec.Side side, int depth) {
        return Resplit.byHash(context, into, side.keys(), depth);
    }

    private void joinEach(Scatter left, Scatter right, int depth) {
        for (int number = 0; number < left.count(); number++) {
            if (left.bucket(number).rows() > 0
                    || (spec.kind().padsRightRows() && right.bucket(number).rows() > 0)) {
                join(left.bucket(number), right.bucket(number), depth);
            }
        }
    }

    private void join(Scatter.Bucket left, Scatter.Bucket right, int depth) {
        try (Reservation memory = context.memory().reserve()) {
            if (memory.insist(right.footprint())) {
                run(spec.kind(), left.drain(), right.drain(), results.newRun()::add);
                return;
            }
        }
        if (right.hasAllRows()) {
            joinInPortions(left, right);
            return;
        }
        try (BatchStore deeper = context.memory().newStore()) {
            joinEach(
                    Resplit.fill(split(deeper, spec.left(), depth), left),
                    Resplit.fill(split(deeper, spec.right(), depth), right),
                    depth + 1);
        }
    }

    /** Takes all left rows past each portion. Which of them have no partner is known only after the last. */
    private void joinInPortions(Scatter.Bucket left, Scatter.Bucket right) {
        Join.Kind kind = spec.kind();
        Join.Kind ofPortion =
                kind.padsRightRows() ? Join.Kind.RIGHT : kind.hasRightColumns() ? Join.Kind.INNER : Join.Kind.SEMI;
        Partnered partnered = new Partnered();
        try (Portions portions = new Portions(context.memory(), right.drain())) {
            while (portions.hasNext()) {
                BatchList run = results.newRun();
                run(ofPortion, partnered.follow(left.read(), !kind.hasRightColumns()), portions.next(), result -> {
                    partnered.mark(result);
                    if (kind != Join.Kind.ANTI) {
                        run.add(result);
                    }
                });
            }
        }
        if (kind.padsLeftRows() || kind == Join.Kind.ANTI) {
            run(kind, partnered.follow(left.drain(), true), () -> null, results.newRun()::add);
        }
    }

    /** Joins numbered rows in memory, and gives the sink numbered results. */
    private void run(Join.Kind kind, BatchReader left, BatchReader right, Consumer<Batch> sink) {
        JoinSpec numbered =
                spec.with(kind, numbered(spec.left()), kind.hasRightColumns() ? numbered(spec.right()) : spec.right());
        try (Operator join = numbered.create(context)) {
            Consumer<Batch> results = kind.hasRightColumns() ? pairs -> sink.accept(withOnePosition(pairs)) : sink;
            right.forEach(batch -> join.push(RIGHT, kind.hasRightColumns() ? batch : Positions.removeFrom(batch)));
            join.endOfInput(RIGHT);
            left.forEach(batch -> {
                join.push(LEFT, batch);
                drain(join, results);
            });
            join.endOfInput(LEFT);
            drain(join, results);
        }
    }

    private static JoinSpec.Side numbered(JoinSpec.Side side) {
        List<Column> columns = new ArrayList<>(side.columns());
        columns.add(Column.fresh("position", ScalarType.BIGINT, true));
        int[] kept = Arrays.copyOf(side.kept(), side.kept().length + 1);
        kept[kept.length - 1] = columns.size() - 1;
        return new JoinSpec.Side(columns, side.keys(), side.tested(), kept);
    }

    /** A pair has the position of its left row, or if it has none, of its right row. */
    private Batch withOnePosition(Batch pairs) {
        int leftWidth = spec.left().kept().length;
        LongVector ofLeft = (LongVector) pairs.column(leftWidth).flatten();
        long[] ofRight = Positions.of(pairs);
        long[] chosen = new long[pairs.size()];
        for (int row = 0; row < chosen.length; row++) {
            chosen[row] = ofLeft.isNull(row) ? ofRight[row] : ofLeft.values()[row];
        }
        Batch rightColumns = pairs.selectRange(leftWidth + 1, pairs.width() - 1);
        return Positions.append(pairs.selectRange(0, leftWidth).append(rightColumns.columns()), chosen);
    }
}
