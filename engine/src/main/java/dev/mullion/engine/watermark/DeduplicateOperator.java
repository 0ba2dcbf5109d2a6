package dev.mullion.engine.watermark;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StateForm;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.engine.state.Expiry;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Passes on the first row of each key. It holds keys alone, each until the watermark reaches its expiry. */
public final class DeduplicateOperator implements Operator {
    /** In place of a column, if keys never expire. */
    public static final int NO_EXPIRY = -1;

    private static final int LEAST_TO_COMPACT = 1024;

    /** The positions of the keys, of the watermark that frees a row's key, and of the columns to pass on. */
    public record Spec(List<DataType> keyTypes, int[] keys, int expiry, int[] kept) implements OperatorFactory {
        @Override
        public Operator create(OperatorContext context) {
            return new DeduplicateOperator(context, this);
        }
    }

    private final Spec spec;
    private final Output output;
    private GroupTable table;
    private Expiry expiry = new Expiry();
    private boolean[] held = new boolean[0];
    private int live;

    private DeduplicateOperator(OperatorContext context, Spec spec) {
        this.spec = spec;
        output = new Output(context);
        table = new GroupTable(spec.keyTypes);
    }

    @Override
    public void push(int input, Batch batch) {
        int[] firsts = hold(
                batch.select(spec.keys),
                spec.expiry == NO_EXPIRY
                        ? null
                        : (LongVector) batch.column(spec.expiry).flatten());
        Batch rows = batch.select(spec.kept).withSteps(batch.steps());
        output.set(firsts.length == batch.size() ? rows : rows.keep(firsts, 0, firsts.length));
    }

    /** Gives the rows whose key was not held. */
    private int[] hold(Batch keyRows, @Nullable LongVector expiries) {
        int[] keys = table.add(keyRows);
        held = Growth.ensure(held, table.size(), false);
        int[] firsts = new int[keyRows.size()];
        int count = 0;
        for (int row = 0; row < firsts.length; row++) {
            if (!held[keys[row]]) {
                held[keys[row]] = true;
                firsts[count++] = row;
                if (expiries != null && !expiries.isNull(row)) {
                    expiry.set(keys[row], expiries.values()[row]);
                }
            }
        }
        live += count;
        return Arrays.copyOf(firsts, count);
    }

    @Override
    public long watermark(long reached) {
        for (int key : expiry.takeDue(reached)) {
            held[key] = false;
            live--;
        }
        if (table.size() > 2L * live + LEAST_TO_COMPACT) {
            Batch state = state();
            table = new GroupTable(spec.keyTypes);
            expiry = new Expiry();
            held = new boolean[0];
            live = 0;
            if (state.size() > 0) {
                restore(state);
            }
        }
        return reached;
    }

    @Override
    public @Nullable Batch poll() {
        return output.poll();
    }

    @Override
    public void snapshot(StateWriter state) {
        if (live > 0) {
            state.writeByKey(state(), Rows.range(0, spec.keys.length));
        }
    }

    /** The keys that are held, and their expiries. */
    private Batch state() {
        int[] keys = IntStream.range(0, table.size()).filter(key -> held[key]).toArray();
        return live == 0 ? new Batch(0) : table.keys(keys, 0, live).append(expiry.write(keys));
    }

    @Override
    public void restore(Batch state) {
        new StateForm(spec.keyTypes).andOwn(ScalarType.BIGINT).check(state);
        int width = spec.keys.length;
        hold(state.selectRange(0, width), (LongVector) state.column(width).flatten());
    }
}
