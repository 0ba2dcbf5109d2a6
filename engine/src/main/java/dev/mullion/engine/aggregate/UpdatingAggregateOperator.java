package dev.mullion.engine.aggregate;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.Signs;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.engine.state.TimeToLive;
import org.jspecify.annotations.Nullable;

/** After each batch, withdraws the old row and adds the new one for each key whose results have changed. */
final class UpdatingAggregateOperator implements Operator {
    private final UpdatingGrouping spec;
    private final TimeToLive ttl;
    private final Output output;
    private UpdatingGroups groups;

    UpdatingAggregateOperator(OperatorContext context, UpdatingGrouping spec) {
        this.spec = spec;
        ttl = new TimeToLive(context.clock(), hasKeys() ? spec.ttlMillis() : 0);
        output = new Output(context);
        groups = new UpdatingGroups(spec);
    }

    @Override
    public void push(int input, Batch batch) {
        sweep();
        send(groups.change(batch, Signs.of(batch, spec.inputUpdates()), ttl.deadline()));
    }

    @Override
    public long nextTimer() {
        return groups.isEmpty() ? Clock.NEVER : ttl.nextSweep();
    }

    @Override
    public void onTime(long now) {
        sweep();
    }

    @Override
    public void endOfInput(int input) {
        if (!hasKeys() && groups.isEmpty()) {
            send(groups.showEmptyGroup());
        }
    }

    @Override
    public @Nullable Batch poll() {
        return output.poll();
    }

    @Override
    public void snapshot(StateWriter state) {
        if (!groups.isEmpty()) {
            state.writeByKey(
                    ttl.stored(groups.write(), groups.deadlineColumn()),
                    spec.grouping().stateKeys());
        }
    }

    @Override
    public void restore(Batch state) {
        groups.form().check(state);
        groups.read(ttl.restored(state, groups.deadlineColumn()));
    }

    private boolean hasKeys() {
        return spec.grouping().keys().length > 0;
    }

    private void sweep() {
        groups.expire(ttl.advance());
        groups = groups.compacted();
    }

    private void send(Batch changes) {
        output.set(spec.updates() ? changes : changes.selectRange(0, changes.width() - 1));
    }
}
