package dev.mullion.stream.checkpoint;

import dev.mullion.stream.function.CheckpointedFunction;
import dev.mullion.stream.function.FunctionInitializationContext;
import dev.mullion.stream.function.FunctionSnapshotContext;
import dev.mullion.stream.function.SourceFunction;
import dev.mullion.stream.state.ListState;
import dev.mullion.stream.state.ListStateDescriptor;
import java.util.List;

/** A source of the numbers below an end, which keeps its offset as Flink's programs do. */
final class Counting implements SourceFunction<Long>, CheckpointedFunction {
    private static final long serialVersionUID = 1;

    private final long end;
    private transient ListState<Long> offset;
    private long next;
    private volatile boolean isRunning = true;

    Counting(long end) {
        this.end = end;
    }

    @Override
    public void initializeState(FunctionInitializationContext context) throws Exception {
        offset = context.getOperatorStateStore().getUnionListState(new ListStateDescriptor<>("offset", Long.class));
        next = context.isRestored() ? offset.get().iterator().next() : 0;
    }

    @Override
    public void run(SourceContext<Long> context) {
        while (isRunning && next < end) {
            synchronized (context.getCheckpointLock()) {
                context.collect(next++);
            }
        }
    }

    @Override
    public void snapshotState(FunctionSnapshotContext context) throws Exception {
        offset.update(List.of(next));
    }

    @Override
    public void cancel() {
        isRunning = false;
    }
}
