package dev.mullion.engine.join;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Rows;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.Signs;
import dev.mullion.engine.state.TimeToLive;
import dev.mullion.function.kernel.Multiset;
import dev.mullion.planner.plan.Join;
import java.util.List;

/** Holds rows until they are withdrawn or expire, and keeps its output equal to the join of the rows so far. */
final class RegularJoinOperator extends SymmetricJoinOperator {
    private final RegularJoin join;
    private final List<TimeToLive> ttls;

    RegularJoinOperator(OperatorContext context, RegularJoin join) {
        super(context, join.spec(), hold(join, JoinInput.LEFT), hold(join, JoinInput.RIGHT), join.updates());
        this.join = join;
        ttls = List.of(
                new TimeToLive(context.clock(), join.left().ttlMillis()),
                new TimeToLive(context.clock(), join.right().ttlMillis()));
    }

    private static HeldRows hold(RegularJoin join, JoinInput input) {
        JoinSpec.Side side = input.side(join.spec());
        Join.Kind kind = join.spec().kind();
        Multiset.Kind counting;
        if (!join.of(input).updates() && !onlyWitnesses(kind, input)) {
            counting = Multiset.Kind.APPENDED;
        } else if (join.of(input.other()).ttlMillis() > 0 && (input.showsUnmatched(kind) || input.showsMatched(kind))) {
            counting = Multiset.Kind.LISTED; // One copy of a row may have had a partner that expired before the next.
        } else {
            counting = Multiset.Kind.COUNTED;
        }
        return new HeldRows(side.types(), side.keys(), counting);
    }

    /** Whether it matters only that a row is there, and not how often. */
    private static boolean onlyWitnesses(Join.Kind kind, JoinInput input) {
        return input == JoinInput.RIGHT && !kind.hasRightColumns();
    }

    @Override
    public void push(int number, Batch batch) {
        sweep();
        JoinInput input = JoinInput.of(number);
        JoinSpec.Side side = input.side(spec);
        boolean[] signs = Signs.of(batch, join.of(input).updates());
        Batch all = batch.selectRange(0, side.columns().size());
        int[] kept = matchable(input, all, signs, null);
        if (kept.length == 0) {
            return;
        }
        Batch rows = kept.length == all.size() ? all : all.take(kept, kept.length);
        boolean[] adds = Rows.pick(signs, kept, 0, kept.length);
        Multiset.Changes changes = held(input).apply(rows, adds);
        int[] starts = held(input.other()).firsts(rows.select(side.keys()));
        boolean onlyWitnesses = onlyWitnesses(spec.kind(), input);
        long deadline = ttls.get(number).deadline();
        for (int row = 0; row < starts.length; row++) {
            int entry = changes.entries()[row];
            if (entry == Multiset.ABSENT || (onlyWitnesses && !changes.decisive()[row])) {
                starts[row] = HeldRows.END;
            }
            if (adds[row]) {
                held(input).keepUntil(entry, deadline);
            }
        }
        meet(new Encounter.Arrivals(input, rows, adds, changes, starts, 1), true);
    }

    @Override
    public long nextTimer() {
        long next = Clock.NEVER;
        for (JoinInput input : JoinInput.values()) {
            next = held(input).isEmpty()
                    ? next
                    : Math.min(next, ttls.get(input.number()).nextSweep());
        }
        return next;
    }

    @Override
    public void onTime(long now) {
        sweep();
    }

    @Override
    Batch stored(JoinInput input, Batch rows) {
        return ttls.get(input.number()).stored(rows, held(input).deadlineColumn());
    }

    @Override
    Batch restored(JoinInput input, Batch state) {
        return ttls.get(input.number()).restored(state, held(input).deadlineColumn());
    }

    private void sweep() {
        for (JoinInput input : JoinInput.values()) {
            held(input).expire(ttls.get(input.number()).advance());
        }
        compact();
    }
}
