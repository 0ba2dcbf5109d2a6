package dev.mullion.stream.runtime;

import dev.mullion.columns.vector.Batch;
import dev.mullion.stream.function.CheckpointListener;
import dev.mullion.stream.function.CheckpointedFunction;
import dev.mullion.stream.function.FunctionInitializationContext;
import dev.mullion.stream.function.FunctionSnapshotContext;
import dev.mullion.stream.function.KeyedStateStore;
import dev.mullion.stream.function.OperatorStateStore;
import dev.mullion.stream.function.RichFunction;
import dev.mullion.stream.function.TaskInfo;
import dev.mullion.stream.runtime.object.ProgramClasses;
import dev.mullion.stream.runtime.stored.ObjectWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Opens the functions of one instance of a step, tells them of checkpoints, and closes them. */
public final class FunctionLife implements AutoCloseable {
    private final TaskInfo task;
    private final OperatorLists lists;
    private final List<Object> functions = new ArrayList<>();
    private final List<RichFunction> opened = new ArrayList<>();
    private boolean isRestored;

    private record Start(boolean isRestored, OperatorStateStore getOperatorStateStore, FunctionContext context)
            implements FunctionInitializationContext {
        @Override
        public KeyedStateStore getKeyedStateStore() {
            return context.keyed();
        }
    }

    public FunctionLife(TaskInfo task) {
        this.task = task;
        lists = new OperatorLists(task.getNumberOfParallelSubtasks());
    }

    public void add(Object function) {
        functions.add(function);
    }

    public boolean followsCheckpoints() {
        return functions.stream()
                .anyMatch(one -> one instanceof CheckpointedFunction || one instanceof CheckpointListener);
    }

    /** Takes back a row of {@link #snapshot}, before {@link #open}. */
    public void restore(Batch row, ProgramClasses classes) {
        isRestored = true;
        lists.restore(row, classes);
    }

    public void open(@Nullable KeyedStateStore states) throws Exception {
        FunctionContext context = new FunctionContext(task, states);
        for (Object function : functions) {
            if (function instanceof RichFunction rich) {
                opened.add(rich);
                rich.setRuntimeContext(context);
            }
            if (function instanceof CheckpointedFunction stateful) {
                stateful.initializeState(new Start(isRestored, lists, context));
            }
            if (function instanceof RichFunction rich) {
                rich.open(context);
            }
        }
    }

    /** Has the functions update their lists, and gives those as {@code shares} rows. */
    public List<Batch> snapshot(long checkpoint, int shares) {
        FunctionSnapshotContext context = new FunctionSnapshotContext(checkpoint, System.currentTimeMillis());
        forEach(CheckpointedFunction.class, function -> function.snapshotState(context));
        try {
            return IntStream.range(0, shares)
                    .mapToObj(share -> lists.snapshot(share, shares))
                    .toList();
        } catch (ObjectWriter.NotStorable e) {
            throw e.in(task.getTaskName());
        }
    }

    public void notifyComplete(long checkpoint) {
        forEach(CheckpointListener.class, listener -> listener.notifyCheckpointComplete(checkpoint));
    }

    /** Closes every function whose opening was begun, and throws the first failure. */
    @Override
    public void close() throws Exception {
        List<Exception> failures = new ArrayList<>();
        while (!opened.isEmpty()) {
            try {
                opened.removeLast().close();
            } catch (Exception e) {
                failures.add(e);
            }
        }
        if (!failures.isEmpty()) {
            throw failures.getFirst();
        }
    }

    private interface Call<F> {
        void on(F function) throws Exception;
    }

    private <F> void forEach(Class<F> kind, Call<F> call) {
        try {
            for (Object function : functions) {
                if (kind.isInstance(function)) {
                    call.on(kind.cast(function));
                }
            }
        } catch (Exception e) {
            throw StepContext.failure(task.getTaskName(), e);
        }
    }
}
