package dev.mullion.engine.spill;

import dev.mullion.columns.memory.Reservation;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Runs a step in memory if the budget has room for all that it holds, and otherwise by its spilling operator. */
public final class Overflow extends BatchJobOperator {
    private final Spillable step;
    private final OperatorContext context;
    private final Reservation reservation;
    private final Queue<Batch> waiting = new ArrayDeque<>();
    private @Nullable Operator chosen;

    public Overflow(Spillable step, OperatorContext context) {
        this.step = step;
        this.context = context;
        reservation = context.memory().reserve();
    }

    @Override
    public int wantedInput() {
        return chosen == null ? step.heldInput() : chosen.wantedInput();
    }

    @Override
    public void push(int input, Batch batch) {
        if (chosen != null) {
            chosen.push(input, batch);
            return;
        }
        waiting.add(batch);
        if (!reservation.tryGrow(Footprint.of(batch))) {
            reservation.close();
            choose(step.createSpilling(context));
        }
    }

    @Override
    public void endOfInput(int input) {
        (chosen == null ? choose(step.create(context)) : chosen).endOfInput(input);
    }

    @Override
    public @Nullable Batch poll() {
        return chosen == null ? null : chosen.poll();
    }

    @Override
    public void close() {
        reservation.close();
        if (chosen != null) {
            chosen.close();
        }
    }

    private Operator choose(Operator operator) {
        chosen = operator;
        for (Batch batch = waiting.poll(); batch != null; batch = waiting.poll()) {
            operator.push(step.heldInput(), batch);
        }
        return operator;
    }
}
