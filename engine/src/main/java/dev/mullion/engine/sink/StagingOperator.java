package dev.mullion.engine.sink;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StateWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one writer of a {@link StagedWrite}, and gives its receipts as rows. */
final class StagingOperator implements Operator {
    private final StagedWrite write;
    private final OperatorContext context;
    private final Output output;
    private StagedWrite.@Nullable Writer writer;

    StagingOperator(StagedWrite write, OperatorContext context) {
        this.write = write;
        this.context = context;
        output = new Output(context);
    }

    @Override
    public void push(int input, Batch batch) {
        if (writer == null) {
            writer = write.newWriter(context);
        }
        writer.write(new Batch(batch.size(), batch.columns()));
    }

    @Override
    public void endOfInput(int input) {
        List<String> receipts = writer == null ? List.of() : writer.finish();
        if (!receipts.isEmpty()) {
            output.set(new Batch(receipts.size(), Values.toVector(ScalarType.STRING, receipts)));
        }
    }

    @Override
    public @Nullable Batch poll() {
        return output.poll();
    }

    @Override
    public void snapshot(StateWriter state) {
        throw Condition.UNSUPPORTED_FEATURE.error("A write that is committed as a whole cannot be checkpointed.");
    }

    @Override
    public void close() {
        if (writer != null) {
            writer.close();
        }
    }
}
