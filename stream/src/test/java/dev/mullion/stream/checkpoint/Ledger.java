package dev.mullion.stream.checkpoint;

import dev.mullion.stream.function.CheckpointedFunction;
import dev.mullion.stream.function.FunctionInitializationContext;
import dev.mullion.stream.function.FunctionSnapshotContext;
import dev.mullion.stream.function.SinkFunction;
import dev.mullion.stream.state.ListState;
import dev.mullion.stream.state.ListStateDescriptor;
import java.util.List;

/** A sink that keeps its lines in its state, and so has each exactly once when it hands them over at the end. */
final class Ledger implements SinkFunction<String>, CheckpointedFunction {
    private static final long serialVersionUID = 1;

    private final transient List<String> result;
    private transient ListState<String> lines;

    Ledger(List<String> result) {
        this.result = result;
    }

    @Override
    public void initializeState(FunctionInitializationContext context) throws Exception {
        lines = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("lines", String.class));
    }

    @Override
    public void invoke(String line) throws Exception {
        lines.add(line);
    }

    @Override
    public void snapshotState(FunctionSnapshotContext context) {}

    @Override
    public void finish() throws Exception {
        lines.get().forEach(result::add);
        result.sort(null);
    }
}
