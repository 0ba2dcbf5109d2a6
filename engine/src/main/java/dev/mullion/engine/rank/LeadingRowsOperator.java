package dev.mullion.engine.rank;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.engine.window.LeadingRows;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Thins a piece of a batch query out to its leading rows, so that the exchange and the OVER behind it get fewer. Where
 * most of the first rows lead, that is wasted work and it passes all rows on.
 */
public final class LeadingRowsOperator implements Operator {
    /** It is fixed, so that the rows that go on, and with them the result's order, do not depend on the batch size. */
    private static final int SAMPLE = 1 << 14;

    private enum Phase {
        SAMPLING,
        THINNING,
        PASSING
    }

    private final LeadingRows leading;
    private final Output output;
    private final List<Batch> held = new ArrayList<>();
    private long heldRows;
    private long keptRows;
    private Phase phase = Phase.SAMPLING;

    private LeadingRowsOperator(OperatorContext context, LeadingRows leading) {
        this.leading = leading;
        output = new Output(context);
    }

    public static OperatorFactory factory(LeadingRows leading) {
        return context -> new LeadingRowsOperator(context, leading);
    }

    @Override
    public void push(int input, Batch batch) {
        hold(batch);
        if (phase == Phase.SAMPLING && heldRows >= SAMPLE) {
            int leaders = leading.of(Batch.concat(held).slice(0, SAMPLE)).size();
            phase = 2 * leaders > SAMPLE ? Phase.PASSING : Phase.THINNING;
        }
        if (phase == Phase.PASSING) {
            output.set(takeHeld());
        } else if (heldRows >= SAMPLE + 3 * keptRows) {
            hold(leading.of(takeHeld()));
            keptRows = heldRows;
        }
    }

    @Override
    public void endOfInput(int input) {
        if (heldRows > 0) {
            output.set(leading.of(takeHeld()));
        }
    }

    @Override
    public @Nullable Batch poll() {
        return output.poll();
    }

    @Override
    public void snapshot(StateWriter state) {
        held.forEach(rows -> state.writeByKey(rows, leading.partitioning().keys()));
    }

    @Override
    public void restore(Batch state) {
        hold(state);
    }

    private void hold(Batch rows) {
        held.add(rows);
        heldRows += rows.size();
    }

    private Batch takeHeld() {
        Batch all = Batch.concat(held);
        held.clear();
        heldRows = 0;
        return all;
    }
}
